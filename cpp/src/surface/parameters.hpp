#pragma once

// How quantities follow a shape's free parameters, and so how uncertain they are.

#include <span>

#include "base/linear.hpp"
#include "rangeseg/surface.hpp"

namespace rangeseg {

/// A quadric's count. Other kinds are padded with parameters that have no effect and no variance.
inline constexpr int kMostParameters = 9;

/// The derivatives of some quantities, one a row, by a shape's free parameters.
template <int Rows>
using Rates = Eigen::Matrix<double, Rows, kMostParameters, Eigen::RowMajor>;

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
  [[nodiscard]] std::vector<double> deviations(const Rates<3>& rates) const;
  /// Writes the covariance of the first n rows, where `out` holds n * n values.
  void propagate(const Rates<kMostParameters>& rates, std::span<double> out) const;

 private:
  [[nodiscard]] bool unbounded(const Rates<1>& rates) const { return rates.cwiseAbs().dot(infinite_) > 0; }

  int size_;
  Matrix<kMostParameters> finite_ = Matrix<kMostParameters>::Zero();
  Rates<1> infinite_ = Rates<1>::Zero();
};

/// tangent_basis, as columns.
[[nodiscard]] Matrix<3, 2> tangents(const Vector3& unit);

/// The point that places a shape: its center, apex or point.
[[nodiscard]] UncertainVector anchor(const Shape& shape);

/// Its normal or axis; zero for a sphere.
[[nodiscard]] UncertainVector direction(const Shape& shape);

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace rangeseg
