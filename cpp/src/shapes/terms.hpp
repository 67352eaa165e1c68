#pragma once

// A quadric's equation as a vector over its terms.

#include <array>

#include "base/linear.hpp"

namespace rangeseg {

/// xx, yy, zz, xy, xz, yz, x, y, z and 1: the order of Wang et al. 2002, Eq. 16.
inline constexpr int kTerms = 10;

/// The ten coefficients of a quadric, or any other vector over its terms.
using Terms = Vector<kTerms>;

/// Eigen's constructor from a list copies it in a loop, which stalls the vector loads that follow.
[[nodiscard]] EIGEN_ALWAYS_INLINE Terms make_terms(const std::array<double, kTerms>& values) {
  Terms terms;
  RANGESEG_UNROLL
  for (int k = 0; k < kTerms; ++k) terms[k] = values[k];
  return terms;
}

[[nodiscard]] inline Terms terms_of(const Vector3& p) {
  return make_terms({p.x() * p.x(), p.y() * p.y(), p.z() * p.z(), p.x() * p.y(), p.x() * p.z(), p.y() * p.z(), p.x(),
                     p.y(), p.z(), 1});
}

/// The coefficients about an origin of c + b . d + d' A d, where d = x - at.
EIGEN_ALWAYS_INLINE Terms expanded_terms(const Matrix<3>& a, const Vector3& b, double c, const Vector3& at) {
  const auto pull = [&](int k) { return a(k, 0) * at[0] + a(k, 1) * at[1] + a(k, 2) * at[2]; };
  const double x = pull(0), y = pull(1), z = pull(2);
  return make_terms({a(0, 0), a(1, 1), a(2, 2), 2 * a(0, 1), 2 * a(0, 2), 2 * a(1, 2), b[0] - 2 * x, b[1] - 2 * y,
                     b[2] - 2 * z, c + at[0] * (x - b[0]) + at[1] * (y - b[1]) + at[2] * (z - b[2])});
}

/// The symmetric matrix whose entries are entry(i, j).
template <class Entry>
EIGEN_ALWAYS_INLINE Matrix<3> symmetric_matrix(const Entry& entry) {
  Matrix<3> m;
  RANGESEG_UNROLL
  for (int j = 0; j < 3; ++j) {
    RANGESEG_UNROLL
    for (int i = 0; i <= j; ++i) m(i, j) = m(j, i) = entry(i, j);
  }
  return m;
}

/// The symmetric A of the first six terms.
template <class Coefficients>
EIGEN_ALWAYS_INLINE Matrix<3> form_of(const Coefficients& t) {
  return symmetric_matrix([&](int i, int j) { return i == j ? t[i] : t[2 + i + j] / 2; });
}

/// The way back from form_of().
inline std::array<double, 6> form_terms(const Matrix<3>& a) {
  return {a(0, 0), a(1, 1), a(2, 2), 2 * a(0, 1), 2 * a(0, 2), 2 * a(1, 2)};
}

/// The form of (a . d)(b . d).
EIGEN_ALWAYS_INLINE Matrix<3> product_form(const Vector3& a, const Vector3& b) {
  return symmetric_matrix([&](int i, int j) { return (a[i] * b[j] + a[j] * b[i]) / 2; });
}

}  // namespace rangeseg
