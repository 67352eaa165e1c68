#pragma once

#include <span>

#include "base/linear.hpp"
#include "fit/monomials.hpp"
#include "fit/power_sums.hpp"

namespace rangeseg {

/// Weighted sums of the monomials up to degree 4 over a set of points: all that a fit needs of them.
struct Moments {
  Vector<kMonomials> sums = Vector<kMonomials>::Zero();

  void add(const Vector3& point, double weight);

  /// Planes need only degree 2, at a third of the cost. Moments summed with `flat` serve for nothing else.
  template <class T>
  void add(const PointColumns<T>& points, bool flat = false) {
    add_power_sums(points, std::span(sums.data(), flat ? kTerms : kMonomials));
  }

  [[nodiscard]] double weight() const { return sums[kTerms - 1]; }
  [[nodiscard]] Vector3 mean() const { return sums.segment<3>(6) / weight(); }
  /// The covariance of the points.
  [[nodiscard]] Matrix<3> scatter() const {
    return flat_matrix().topLeftCorner<3, 3>() / weight() - mean() * mean().transpose();
  }
  /// The sum of w t t' over the terms t of each point: M of Wang et al. 2002, Eq. 18.
  [[nodiscard]] Matrix<kTerms> matrix() const;
  /// The corner of matrix() for the terms x, y, z, 1.
  [[nodiscard]] Matrix<4> flat_matrix() const { return products<4>(); }

  /// The moments of the same points, each moved by `offset`.
  [[nodiscard]] Moments moved(const Vector3& offset) const;
  /// The second derivative of the moments as each point (x, y, z, 1) moves along a homogeneous direction.
  [[nodiscard]] Moments second_derivative(const Vector<4>& direction) const;

 private:
  /// The sums of the products of the last `Size` terms.
  template <int Size>
  [[nodiscard]] Matrix<Size> products() const {
    Matrix<Size> result;
    RANGESEG_UNROLL
    for (int j = 0; j < Size; ++j) {
      RANGESEG_UNROLL
      for (int i = 0; i < Size; ++i) result(i, j) = sums[kProduct[kTerms - Size + i][kTerms - Size + j]];
    }
    return result;
  }
};

}  // namespace rangeseg
