#pragma once

#include "surface/parameters.hpp"

namespace rangeseg {

/// x'Ax + b'x + c.
struct Polynomial {
  Matrix<3> a = Matrix<3>::Zero();
  Vector3 b = Vector3::Zero();
  double c = 0;

  [[nodiscard]] double operator()(const Vector3& x) const { return x.dot(a * x + b) + c; }
  [[nodiscard]] Vector3 gradient(const Vector3& x) const { return 2 * a * x + b; }
};

/// A shape as the zeros of a polynomial that is positive on the sensor's side. x is taken from the shape's anchor,
/// which keeps every digit at site coordinates.
struct Equation {
  explicit Equation(const Shape& shape);

  /// The derivatives of the polynomial's value at x by the shape's parameters.
  [[nodiscard]] Rates<1> rates_at(const Vector3& x) const;

  Vector3 origin;
  Polynomial polynomial;
  /// Its derivative by each parameter, but for a multiple of itself, which moves no zero.
  std::array<Polynomial, kMostParameters> rates;
};

/// Between (a11, a22, a33, a12, a13, a23) and the symmetric A.
[[nodiscard]] Matrix<3> form_matrix(const std::array<double, 6>& form);
[[nodiscard]] std::array<double, 6> form_terms(const Matrix<3>& a);

}  // namespace rangeseg
