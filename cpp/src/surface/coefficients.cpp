#include <stdexcept>

#include "shapes/equation.hpp"
#include "shapes/terms.hpp"

namespace rangeseg {
namespace {

/// The ten coefficients, with the origin moved to `at`.
std::array<double, 10> terms_about(const Polynomial& p, const Vector3& at) {
  const auto a = form_terms(p.a);
  const Vector3 b = p.gradient(at);
  return {a[0], a[1], a[2], a[3], a[4], a[5], b[0], b[1], b[2], p(at)};
}

}  // namespace

std::array<double, 10> coefficients(const Shape& shape, const Vec3& origin) {
  const Equation equation = equation_of(shape);
  return terms_about(equation.polynomial, to_vector(origin) - anchor(shape).value);
}

UnitConstantForm unit_constant_form(const Shape& shape, const Vec3& origin) {
  const Equation equation = equation_of(shape);
  const Vector3 at = to_vector(origin) - anchor(shape).value;
  const auto terms = terms_about(equation.polynomial, at);
  const double k = terms[9];
  if (k == 0) throw std::invalid_argument("the surface passes through the origin, so k = 0. Give another origin.");

  UnitConstantForm out{};
  for (int i = 0; i < 9; ++i) out.theta[i] = terms[i] / k;
  Rates<9> rates;
  for (int parameter = 0; parameter < kMaxFreedom; ++parameter) {
    const auto change = terms_about(equation.rates[parameter], at);
    for (int i = 0; i < 9; ++i) rates(i, parameter) = (change[i] - out.theta[i] * change[9]) / k;
  }
  Uncertainty(shape).propagate(rates, out.covariance);
  return out;
}

}  // namespace rangeseg
