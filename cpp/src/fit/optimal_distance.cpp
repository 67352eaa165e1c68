#include "fit/optimal_distance.hpp"

#include "fit/normal_equations.hpp"
#include "shapes/conversion.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg {
namespace {

/// Tori have no coefficients, and are compared in the parameters of `a`.
std::optional<double> distance_between(const Torus& a, const Torus& b) {
  if (a.convex != b.convex) return std::nullopt;
  const Vector3 axis = to_vector(a.axis);
  const Vector3 other = to_vector(b.axis);
  const Matrix<2, 3> across = std::copysign(1, axis.dot(other)) * tangents(axis).transpose();
  Step difference;
  difference << to_vector(b.center) - to_vector(a.center), across * other, b.major_radius - a.major_radius,
      b.minor_radius - a.minor_radius, 0, 0;
  Matrix<7> carry = Matrix<7>::Identity();
  carry.block<2, 2>(3, 3) = across * tangents(other);
  StepMatrix sum = StepMatrix::Zero();
  sum.topLeftCorner<7, 7>() = Matrix<7>(a.covariance.data()) +
                              carry.lazyProduct(Matrix<7>(b.covariance.data())).eval().lazyProduct(carry.transpose());
  return optimal_distance(difference, sum, freedom(Kind::torus));
}

}  // namespace

std::optional<double> optimal_distance(const Step& difference, const StepMatrix& covariance_sum, int freedom) {
  const std::optional<Step> weighted = solve(covariance_sum, difference, freedom);
  if (!weighted) return std::nullopt;
  return weighted->head(freedom).dot(difference.head(freedom)) / 2;
}

std::optional<double> optimal_distance(const Estimate& a, const Estimate& b) {
  if (a.model.kind != b.model.kind) return std::nullopt;
  if (!is_quadric(a.model.kind)) return distance_between(std::get<Torus>(shape_of(a)), std::get<Torus>(shape_of(b)));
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
  return optimal_distance(to_step.lazyProduct((other / scale - own).eval()), a.covariance + carried, size);
}

}  // namespace rangeseg
