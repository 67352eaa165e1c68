#include "robust/problem.hpp"

#include <cmath>
#include <limits>

namespace rangeseg::robust {
namespace {

/// Noise across the ray, as a share of that along it. Without any, a few grazing points would decide a fit.
constexpr double kLateralNoise = 0.2;
/// Beyond this incidence, 78 degrees, a ray may miss the surface that it measured, so the normal serves instead.
constexpr double kGrazing = 0.2;

/// The nearest place on the cone itself, for a point that is nearer to its mirror image.
std::optional<Foot> foot_on_own_half(const Model& cone, const Vector3& point) {
  const double slant = 1 / (cone.curvature * cone.slope);
  const Vector3 apex = cone.point - slant * cone.frame.col(0);
  const Vector3 axis = (slant * (cone.frame.col(0) - cone.slope * cone.normal())).normalized();
  const Vector3 offset = point - apex;
  const Vector3 ruling = (axis + std::abs(cone.slope) * (offset - axis.dot(offset) * axis).normalized()).normalized();
  if (!(ruling.dot(offset) > 0)) return std::nullopt;
  const Vector3 place = apex + ruling.dot(offset) * ruling;
  const Vector3 gradient = cone.gradient(place);
  return Foot{place, gradient.normalized().dot(point - place), gradient.norm()};
}

std::optional<Foot> true_foot(const Model& model, const Sensor& sensor, const Vector3& point) {
  const std::optional<Foot> foot = foot_on(model, sensor, point);
  if (!foot || !is_beyond_apex(model, foot->point)) return foot;
  return sensor ? std::nullopt : foot_on_own_half(model, point);
}

}  // namespace

bool is_beyond_apex(const Model& model, const Vector3& point) {
  const Vector3 axis = model.frame.col(0) - model.slope * model.normal();
  return model.kind == Kind::cone && model.curvature * model.slope * axis.dot(point - model.point) < -1;
}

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
