#include "fit/homogeneity_test.hpp"

#include <stdexcept>

#include "base/chi_square.hpp"
#include "fit/normal_equations.hpp"

namespace rangeseg {

HomogeneityTest HomogeneityTest::at_level(double significance) {
  if (!(significance > 0 && significance < 1)) throw std::invalid_argument("significance must lie between 0 and 1.");
  HomogeneityTest test;
  for (int k = 0; k < kMaxFreedom; ++k) test.thresholds_[k] = chi_square_limit(significance, k + 1) / 2;
  return test;
}

HomogeneityTest HomogeneityTest::at_threshold(double threshold) {
  if (!(threshold > 0)) throw std::invalid_argument("The threshold of the optimal distance must be positive.");
  HomogeneityTest test;
  test.thresholds_.fill(threshold);
  return test;
}

std::optional<double> HomogeneityTest::distance(const Step& difference, const StepMatrix& covariance_sum, int freedom) {
  const std::optional<Step> weighted = solve(covariance_sum, difference, freedom);
  if (!weighted) return std::nullopt;
  return weighted->head(freedom).dot(difference.head(freedom)) / 2;
}

std::optional<double> HomogeneityTest::distance(const Estimate& a, const Estimate& b) {
  if (a.model.kind != b.model.kind) return std::nullopt;
  // Both go to a's parameters, by least squares on the coefficients, scaled to agree in a's gradient.
  const int size = freedom(a.model.kind);
  const Vector3& origin = a.model.point;
  const Terms own = a.model.coefficients(origin);
  const Terms other = b.model.coefficients(origin);
  const Vector3 normal = a.model.normal();
  const double scale = normal.dot(other.segment<3>(6));
  const auto scaled = [&](const Jacobian& jacobian, const Terms& t, double size_of_t) -> Jacobian {
    return (jacobian - (t / size_of_t).lazyProduct((normal.transpose() * jacobian.middleRows<3>(6)).eval())) /
           size_of_t;
  };
  const Jacobian basis = scaled(a.model.jacobian(origin), own, 1);
  const double bend = a.model.kind == Kind::plane ? 1 : a.model.form.norm();
  Terms unitless;
  unitless << Vector<6>::Constant(1 / square(bend)), Vector3::Ones(), square(bend);
  const Jacobian weighted = unitless.asDiagonal() * basis;
  const std::optional<StepMatrix> inverse = invert(weighted.transpose().lazyProduct(basis), size);
  if (!inverse || scale == 0) return std::nullopt;
  const Matrix<kMaxFreedom, kTerms> to_step = inverse->lazyProduct(weighted.transpose());
  const StepMatrix carry = to_step.lazyProduct(scaled(b.model.jacobian(origin), other, scale));
  const StepMatrix carried = carry.lazyProduct(b.covariance).eval().lazyProduct(carry.transpose());
  return distance(to_step.lazyProduct((other / scale - own).eval()), a.covariance + carried, size);
}

}  // namespace rangeseg
