#include "surface/equation.hpp"

#include <cmath>
#include <stdexcept>

namespace rangeseg {
namespace {

double side(bool convex) { return convex ? 1 : -1; }

/// The form scale * (cos2 I - axis axis') of a cylinder or cone, and its rates by the axis's tilts.
void set_axial(Equation& e, const Vector3& axis, double cos2, double scale, int first_tilt) {
  e.polynomial.a = scale * (cos2 * Matrix<3>::Identity() - axis * axis.transpose());
  for (int i = 0; i < 2; ++i) {
    const Matrix<3> half = tangents(axis).col(i) * axis.transpose();
    e.rates[first_tilt + i].a = -scale * (half + half.transpose());
  }
}

/// The rates by the first parameters, which move the whole shape with its anchor.
void set_shifts(Equation& e, const Shape& shape, int count) {
  const Rates<3> ways = anchor(shape).rates;
  for (int i = 0; i < count; ++i) e.rates[i].b = -2 * e.polynomial.a * ways.col(i);
}

void set_linear(Equation& e, const Vec3& normal, int first_tilt) {
  e.polynomial.b = to_vector(normal);
  for (int i = 0; i < 2; ++i) e.rates[first_tilt + i].b = tangents(e.polynomial.b).col(i);
  e.rates[first_tilt + 2].c = -1;
}

void set(Equation& e, const Plane& s) { set_linear(e, s.normal, 0); }

void set(Equation& e, const Sphere& s) {
  e.polynomial.a = side(s.convex) / (2 * s.radius) * Matrix<3>::Identity();
  e.polynomial.c = -side(s.convex) * s.radius / 2;
  set_shifts(e, s, 3);
  e.rates[3].c = -side(s.convex);
}

void set(Equation& e, const Cylinder& s) {
  set_axial(e, to_vector(s.axis), 1, side(s.convex) / (2 * s.radius), 2);
  e.polynomial.c = -side(s.convex) * s.radius / 2;
  set_shifts(e, s, 2);
  e.rates[4].c = -side(s.convex);
}

void set(Equation& e, const Cone& s) {
  set_axial(e, to_vector(s.axis), square(std::cos(s.half_angle)), side(s.convex), 3);
  set_shifts(e, s, 3);
  e.rates[5].a = -side(s.convex) * std::sin(2 * s.half_angle) * Matrix<3>::Identity();
}

void set(Equation& e, const Quadric& s) {
  e.polynomial.a = form_matrix(s.form);
  for (int i = 0; i < 6; ++i) {
    std::array<double, 6> term = {};
    term[i] = 1;
    e.rates[i].a = form_matrix(term);
  }
  set_linear(e, s.normal, 6);
}

/// The ten coefficients, with the origin moved to `at`.
std::array<double, 10> terms_about(const Polynomial& p, const Vector3& at) {
  const auto a = form_terms(p.a);
  const Vector3 b = p.gradient(at);
  return {a[0], a[1], a[2], a[3], a[4], a[5], b[0], b[1], b[2], p(at)};
}

}  // namespace

Matrix<3> form_matrix(const std::array<double, 6>& form) {
  const auto [xx, yy, zz, xy, xz, yz] = form;
  return Matrix<3>{{xx, xy / 2, xz / 2}, {xy / 2, yy, yz / 2}, {xz / 2, yz / 2, zz}};
}

std::array<double, 6> form_terms(const Matrix<3>& a) {
  return {a(0, 0), a(1, 1), a(2, 2), 2 * a(0, 1), 2 * a(0, 2), 2 * a(1, 2)};
}

Equation::Equation(const Shape& shape) : origin(anchor(shape).value) {
  std::visit([this](const auto& s) { set(*this, s); }, shape);
}

Rates<1> Equation::rates_at(const Vector3& x) const {
  Rates<1> out;
  for (int i = 0; i < kMostParameters; ++i) out[i] = rates[i](x);
  return out;
}

std::array<double, 10> coefficients(const Shape& shape, const Vec3& origin) {
  const Equation equation(shape);
  return terms_about(equation.polynomial, to_vector(origin) - equation.origin);
}

UnitConstantForm unit_constant_form(const Shape& shape, const Vec3& origin) {
  const Equation equation(shape);
  const Vector3 at = to_vector(origin) - equation.origin;
  const auto terms = terms_about(equation.polynomial, at);
  const double k = terms[9];
  if (k == 0) throw std::invalid_argument("the surface passes through the origin, so k = 0. Give another origin.");

  UnitConstantForm out{};
  for (int i = 0; i < 9; ++i) out.theta[i] = terms[i] / k;
  Rates<9> rates;
  for (int parameter = 0; parameter < kMostParameters; ++parameter) {
    const auto change = terms_about(equation.rates[parameter], at);
    for (int i = 0; i < 9; ++i) rates(i, parameter) = (change[i] - out.theta[i] * change[9]) / k;
  }
  Uncertainty(shape).propagate(rates, out.covariance);
  return out;
}

}  // namespace rangeseg
