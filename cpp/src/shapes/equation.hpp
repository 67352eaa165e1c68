#pragma once

#include "shapes/parameters.hpp"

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
  /// The derivatives of the polynomial's value at x by the shape's parameters.
  [[nodiscard]] Rates<1> rates_at(const Vector3& x) const {
    Rates<1> out;
    for (int i = 0; i < kMaxFreedom; ++i) out[i] = rates[i](x);
    return out;
  }

  /// Sets the terms of the first order from a unit normal, whose tilts and shift are the parameters from `first` on.
  void set_normal(const Vec3& normal, int first) {
    polynomial.b = to_vector(normal);
    for (int i = 0; i < 2; ++i) rates[first + i].b = tangents(polynomial.b).col(i);
    rates[first + 2].c = -1;
  }

  /// Sets the form to scale * (cos2 I - axis axis'). The axis's tilts are the parameters from `first` on.
  void set_axis(const Vector3& axis, double cos2, double scale, int first) {
    polynomial.a = scale * (cos2 * Matrix<3>::Identity() - axis * axis.transpose());
    for (int i = 0; i < 2; ++i) {
      const Matrix<3> half = tangents(axis).col(i) * axis.transpose();
      rates[first + i].a = -scale * (half + half.transpose());
    }
  }

  /// Sets the rates by the first parameters, which move the whole shape with its anchor. Needs the form.
  void set_shifts(const UncertainVector& anchor, int count) {
    for (int i = 0; i < count; ++i) rates[i].b = -2 * polynomial.a * anchor.rates.col(i);
  }

  Polynomial polynomial;
  /// Its derivative by each parameter, but for a multiple of itself, which moves no zero.
  std::array<Polynomial, kMaxFreedom> rates;
};

[[nodiscard]] Equation equation_of(const Shape& shape);

}  // namespace rangeseg
