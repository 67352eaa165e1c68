#include "fit/regression.hpp"

#include <algorithm>
#include <cmath>

#include "fit/normal_equations.hpp"

namespace rangeseg {

std::optional<Foot> foot_on(const Model& model, const Sensor& sensor, const Vector3& point) {
  // Each round cubes the error, so one that is shorter than this share of the radius of curvature is the last.
  constexpr double kArrived = 1e-3;
  constexpr int kMostRounds = 6;
  Model::Expansion f = model.expansion(point);
  const Vector3 way = sensor ? toward(*sensor, point) : f.gradient.normalized();
  double residual = 0;
  double rate = 0;
  for (int round = 1;; ++round) {
    const double slope = f.gradient.dot(way);
    rate = std::sqrt(square(slope) - 4 * f.value * way.dot(f.form * way));
    const double step = 2 * f.value / (slope + rate);
    residual += step;
    // The expansion is exact for a quadric, and along a torus's normal.
    if (is_quadric(model.kind) || !sensor) break;
    if (!(square(step) * way.squaredNorm() * f.form.squaredNorm() > square(kArrived))) break;
    if (round == kMostRounds) return std::nullopt;
    f = model.expansion(point - residual * way);
  }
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
  const Terms terms = model.terms(foot.point);
  if (is_quadric(model.kind)) {
    feet.add(foot.point - model.point, weight / square(foot.rate));
  } else {
    const Step rates = terms.head<kMaxFreedom>();
    products += (weight / square(foot.rate) * rates).eval().lazyProduct(rates.transpose());
  }
  pull += weight * foot.residual / foot.rate * terms;
  chi_square += weight * square(foot.residual);
  count += 1;
}

StepMatrix Regression::information() const {
  return is_quadric(model.kind) ? project(feet, model.jacobian(model.point), model.kind) : products;
}

std::optional<Estimate> Regression::solve(const Held& held) const {
  const Jacobian jacobian = model.jacobian(model.point);
  const std::optional<StepMatrix> covariance = invert(information(), model, held);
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
