#include "robust/problem.hpp"

#include <cmath>
#include <limits>

namespace rangeseg::robust {
namespace {

/// Noise across the ray, as a share of that along it. Without any, a few grazing points would decide a fit.
constexpr double kLateralNoise = 0.2;
/// Beyond this incidence, 78 degrees, a ray may miss the surface that it measured, so the normal serves instead.
constexpr double kGrazing = 0.2;

/// foot_on(), but never on the surface's mirror image.
std::optional<Foot> true_foot(const Model& model, const Sensor& sensor, const Vector3& point) {
  const std::optional<Foot> foot = foot_on(model, sensor, point);
  if (!foot || model.is_on_own_sheet(foot->point)) return foot;
  const std::optional<Vector3> place = sensor ? std::nullopt : model.nearest_on_own_sheet(point);
  if (!place) return std::nullopt;
  const Vector3 gradient = model.gradient(*place);
  return Foot{*place, gradient.normalized().dot(point - *place), gradient.norm()};
}

}  // namespace

Model Problem::conformed(const Model& model) const {
  Model out = model.as(kind);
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

  if (const std::optional<Foot> foot = sensor ? true_foot(model, sensor, point) : std::nullopt) {
    const double cosine = incidence(*foot);
    if (cosine > kGrazing) return scaled(*foot, toward(*sensor, foot->point).norm() * cosine * gain(cosine));
  }
  const std::optional<Foot> foot = true_foot(model, std::nullopt, point);
  if (!foot) return {std::numeric_limits<double>::infinity(), {point, 0, 1}, 0};
  return scaled(*foot, sensor ? gain(std::max(incidence(*foot), 0.0)) : 1);
}

}  // namespace rangeseg::robust
