#pragma once

#include <optional>

#include "fit/regression.hpp"
#include "robust/cloud.hpp"

namespace rangeseg::robust {

/// A residual below this, in working coordinates, may be rounding to float32. It never makes an outlier.
inline constexpr double kRounding = 1e-6;

/// What is to be fitted, in working coordinates.
struct Problem {
  Kind kind = Kind::plane;
  Sensor sensor = {};
  std::optional<double> radius = {};
  /// The points are taken to be at least this noisy.
  double least_noise = kRounding;

  [[nodiscard]] int parameters() const { return freedom(kind) - (radius ? 1 : 0); }

  /// The model of the right kind and radius that is most like this one.
  [[nodiscard]] Model conformed(const Model& model) const;
};

/// A point's error, as a length that has the same variance for every point.
struct Residual {
  /// Infinite if the point has no foot.
  double error;
  Foot foot;
  /// (error / foot.residual)^2.
  double weight;
};

[[nodiscard]] Residual general_residual(const Model& model, const Sensor& sensor, const Vector3& point);

[[nodiscard]] inline Residual residual_of(const Model& model, const Sensor& sensor, const Vector3& point) {
  if (sensor || model.kind != Kind::plane) return general_residual(model, sensor, point);
  const double distance = model.normal().dot(point - model.point);
  return {distance, {point - distance * model.normal(), distance, 1}, 1};
}

}  // namespace rangeseg::robust
