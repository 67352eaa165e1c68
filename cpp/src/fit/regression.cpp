#include "fit/regression.hpp"

#include <cmath>

#include "fit/normal_equations.hpp"

namespace rangeseg {

std::optional<Foot> foot_on(const Model& model, const Sensor& sensor, const Vector3& point) {
  const Vector3 gradient = model.gradient(point);
  const Vector3 way = sensor ? toward(*sensor, point) : gradient.normalized();
  const double value = model.value(point);
  const double slope = gradient.dot(way);
  const double rate = std::sqrt(square(slope) - 4 * value * way.dot(model.form * way));
  const double residual = 2 * value / (slope + rate);
  if (!(rate > 0) || !std::isfinite(residual)) return std::nullopt;
  // A share of the range is taken of the foot's range, since the measured one carries the noise.
  const double stretch = sensor ? 1 + (*sensor)[3] * residual : 1;
  return Foot{point - residual * way, residual / stretch, rate * stretch};
}

void Regression::add(const Foot& foot, double weight) {
  const Vector3 local = foot.point - model.point;
  feet.add(local, weight / square(foot.rate));
  pull += weight * foot.residual / foot.rate * terms_of(local);
  chi_square += weight * square(foot.residual);
  count += 1;
}

std::optional<Estimate> Regression::solve(bool hold_curvature) const {
  constexpr int kCurvature = Model::kCurvature;
  Jacobian jacobian = model.jacobian(model.point);
  if (hold_curvature) jacobian.col(kCurvature).setZero();
  StepMatrix information = project(feet, jacobian, model.kind);
  if (hold_curvature) information(kCurvature, kCurvature) = 1;
  std::optional<StepMatrix> covariance = invert(information, freedom(model.kind));
  if (!covariance) return std::nullopt;
  if (hold_curvature) (*covariance)(kCurvature, kCurvature) = 0;
  const Step step = -covariance->lazyProduct(jacobian.transpose().lazyProduct(pull).eval());
  Estimate estimate{model.stepped(step), *covariance};
  if (model.kind == Kind::quadric) {
    // A quadric's step picks a new frame, and its covariance is in the old one.
    const Matrix<3>& before = model.frame;
    estimate.model.frame.col(1) = estimate.model.normal().cross(before.col(0)).normalized();
    estimate.model.frame.col(0) = estimate.model.frame.col(1).cross(estimate.model.normal());
  }
  return estimate;
}

}  // namespace rangeseg
