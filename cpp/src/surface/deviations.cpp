#include <stdexcept>

#include "shapes/rules.hpp"
#include "surface/quadric.hpp"

namespace rangeseg {

double offset(const Plane& plane) { return -to_vector(plane.normal).dot(to_vector(plane.center)); }

Covariance<3> gtsam_covariance(const Plane& plane) {
  Rates<kMaxFreedom> rates = Rates<kMaxFreedom>::Identity();
  rates.row(2) = offset_rates(plane);
  Covariance<3> out{};
  Uncertainty(plane).propagate(rates, out);
  return out;
}

Covariance<3> gtsam_factor_covariance(const Plane& plane, const std::optional<Vec3>& predicted_normal) {
  const Vector3 predicted = predicted_normal ? to_vector(*predicted_normal).normalized() : to_vector(plane.normal);
  if (!(predicted.dot(to_vector(plane.normal)) > 0)) {
    throw std::invalid_argument(
        "predicted_normal must face the same way as the plane's normal. Give it in the sensor's frame.");
  }
  Rates<kMaxFreedom> rates = Rates<kMaxFreedom>::Zero();
  rates.topRows<2>() = tangents(predicted).transpose() * direction(plane).rates;
  rates.row(2) = -offset_rates(plane);
  Covariance<3> out{};
  Uncertainty(plane).propagate(rates, out);
  return out;
}

std::vector<Deviation> deviations(const Shape& shape) {
  std::vector<Quantity> quantities = rules(shape).quantities(shape);
  if (const auto* quadric = std::get_if<Quadric>(&shape)) {
    const QuadricAnalysis analysis = analyse(*quadric);
    if (analysis.geometry.center) quantities.emplace_back("center", analysis.center_rates);
    if (analysis.geometry.semi_axes) quantities.emplace_back("semi_axes", analysis.semi_axes_rates);
  }
  const Uncertainty uncertainty(shape);
  std::vector<Deviation> out;
  for (const auto& [name, components] : quantities) {
    out.push_back({name, {}});
    for (const Rates<1>& rates : components) out.back().values.push_back(uncertainty.deviation(rates));
  }
  return out;
}

}  // namespace rangeseg
