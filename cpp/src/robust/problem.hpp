#pragma once

#include <algorithm>
#include <optional>

#include "fit/regression.hpp"
#include "robust/cloud.hpp"

namespace rangeseg::robust {

/// A residual below this, in working coordinates, may be rounding to float32. It never makes an outlier.
inline constexpr double kRounding = 1e-6;

/// Noise across the ray, as a share of that along it. Without any, a few grazing points would decide a fit.
inline constexpr double kLateralNoise = 0.2;

/// What is to be fitted, in working coordinates.
struct Problem {
  Kind kind = Kind::plane;
  Sensor sensor = {};
  std::optional<double> radius = {};
  /// Unit.
  std::optional<Vector3> axis = {};
  /// If false, every point is an inlier and its error is its orthogonal distance.
  bool outliers = true;
  /// The points are taken to be at least this noisy.
  double least_noise = kRounding;
  /// The step to each next level, along each direction in which the points were rounded.
  Points rounding = {};

  [[nodiscard]] Held held() const { return {radius.has_value(), axis.has_value()}; }
  [[nodiscard]] int parameters() const { return freedom(kind) - (radius ? 1 : 0) - (axis ? 2 : 0); }
  /// A known radius saves no point: the rest would fit on either side.
  [[nodiscard]] int fewest_points() const { return parameters() + (radius ? 1 : 0); }

  /// Takes note of rounding along a direction. The noise is then so wide that a surface holds the levels beside it.
  void add_rounding(const Vector3& step) {
    rounding.push_back(step);
    least_noise = std::max(least_noise, step.norm() / 2);
  }

  /// The model of the right kind, radius and axis that is most like this one.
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
