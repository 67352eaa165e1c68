#pragma once

// How quantities follow a shape's free parameters, and so how uncertain they are.

#include <span>

#include "base/linear.hpp"
#include "shapes/kinds.hpp"

namespace rangeseg {

/// The derivatives of some quantities, one a row, by a shape's free parameters. Columns past its freedom are zero.
template <int Rows>
using Rates = Eigen::Matrix<double, Rows, kMaxFreedom, Eigen::RowMajor>;

struct UncertainVector {
  Vector3 value;
  Rates<3> rates = Rates<3>::Zero();
};

/// A shape's covariance, with its infinite variances set apart so that they spread no NaN.
class Uncertainty {
 public:
  explicit Uncertainty(const Shape& shape);

  /// The number of free parameters.
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] double variance(const Rates<1>& rates) const;
  [[nodiscard]] double deviation(const Rates<1>& rates) const { return std::sqrt(variance(rates)); }
  /// Writes the covariance of the first n rows, where `out` holds n * n values.
  void propagate(const Rates<kMaxFreedom>& rates, std::span<double> out) const;

 private:
  [[nodiscard]] bool unbounded(const Rates<1>& rates) const { return rates.cwiseAbs().dot(infinite_) > 0; }

  int size_;
  Matrix<kMaxFreedom> finite_ = Matrix<kMaxFreedom>::Zero();
  Rates<1> infinite_ = Rates<1>::Zero();
};

[[nodiscard]] bool has_finite_covariance(const Shape& shape);

/// tangent_basis, as columns.
[[nodiscard]] Matrix<3, 2> tangents(const Vector3& unit);

/// The point that places a shape: its center, apex or point.
[[nodiscard]] UncertainVector anchor(const Shape& shape);

/// Its normal or axis; zero for a sphere.
[[nodiscard]] UncertainVector direction(const Shape& shape);

/// A point that moves along the columns of `ways`, by the parameters from `first` on.
template <int Count>
[[nodiscard]] UncertainVector moving_point(const Vec3& value, const Matrix<3, Count>& ways, int first) {
  UncertainVector out{to_vector(value)};
  out.rates.middleCols<Count>(first) = ways;
  return out;
}

/// A unit vector whose two tilts are the parameters from `first` on.
[[nodiscard]] inline UncertainVector tilting_unit(const Vec3& unit, int first) {
  return moving_point<2>(unit, tangents(to_vector(unit)), first);
}

/// The derivatives of a plane's offset().
[[nodiscard]] Rates<1> offset_rates(const Plane& plane);

}  // namespace rangeseg
