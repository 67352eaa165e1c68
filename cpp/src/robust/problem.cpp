#include "robust/problem.hpp"

#include <cmath>

#include "base/numbers.hpp"

namespace rangeseg::robust {

Model Problem::conformed(const Model& model) const {
  Model out = axis ? model.as(kind).aligned(*axis) : model.as(kind);
  if (!radius) return out;
  return Model::simple(kind, out.point, out.normal(), out.frame.col(0), std::copysign(1 / *radius, out.curvature));
}

Residual general_residual(const Model& model, const Sensor& sensor, const Vector3& point) {
  const auto incidence = [&](const Foot& foot) {
    return toward(*sensor, foot.point).normalized().dot(model.gradient(foot.point).normalized());
  };
  // Turns a distance from the surface into an error.
  const auto gain = [](double cosine) {
    return std::sqrt((1 + square(kLateralNoise)) / (square(cosine) + square(kLateralNoise)));
  };
  const auto scaled = [](const Foot& foot, double factor) {
    return Residual{factor * foot.residual, foot, square(factor)};
  };

  if (const std::optional<Foot> foot = sensor ? own_foot_on(model, sensor, point) : std::nullopt) {
    const double cosine = incidence(*foot);
    if (cosine > kLeastCosine) return scaled(*foot, toward(*sensor, foot->point).norm() * cosine * gain(cosine));
  }
  const std::optional<Foot> foot = own_foot_on(model, std::nullopt, point);
  if (!foot) return {kInfinity, {point, 0, 1}, 0};
  return scaled(*foot, sensor ? gain(std::max(incidence(*foot), 0.0)) : 1);
}

}  // namespace rangeseg::robust
