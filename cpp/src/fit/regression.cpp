#include "fit/regression.hpp"

#include <algorithm>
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

std::optional<Foot> own_foot_on(const Model& model, const Sensor& sensor, const Vector3& point) {
  // At a cone's apex the gradient vanishes, and a point's weight would swamp the digits of all the others.
  constexpr double kLeastRate = 1e-3;
  std::optional<Foot> foot = foot_on(model, sensor, point);
  if (!has_mirror_image(model.kind)) return foot;
  if (!foot || !model.is_on_own_sheet(foot->point)) {
    if (sensor) return std::nullopt;
    const Vector3 place = model.nearest_on_own_sheet(point);
    const Vector3 gradient = model.gradient(place);
    foot = {place, std::copysign((point - place).norm(), gradient.dot(point - place)), gradient.norm()};
  }
  if (!sensor) foot->rate = std::max(foot->rate, kLeastRate);
  return std::isfinite(foot->residual) ? foot : std::nullopt;
}

void Regression::add(const Foot& foot, double weight) {
  const Vector3 local = foot.point - model.point;
  feet.add(local, weight / square(foot.rate));
  pull += weight * foot.residual / foot.rate * terms_of(local);
  chi_square += weight * square(foot.residual);
  count += 1;
}

std::optional<Estimate> Regression::solve(const Held& held) const {
  const Jacobian jacobian = model.jacobian(model.point);
  const std::optional<StepMatrix> covariance = invert(project(feet, jacobian, model.kind), model, held);
  if (!covariance) return std::nullopt;
  const Step step = -covariance->lazyProduct(jacobian.transpose().lazyProduct(pull).eval());
  Estimate estimate{model.stepped(step), *covariance};
  // A step keeps the axis only to first order.
  if (held.axis) estimate.model = estimate.model.aligned(model.direction());
  if (model.kind == Kind::quadric) {
    // A quadric's step picks a new frame, and its covariance is in the old one.
    const Matrix<3>& before = model.frame;
    estimate.model.frame.col(1) = estimate.model.normal().cross(before.col(0)).normalized();
    estimate.model.frame.col(0) = estimate.model.frame.col(1).cross(estimate.model.normal());
  }
  return estimate;
}

}  // namespace rangeseg
