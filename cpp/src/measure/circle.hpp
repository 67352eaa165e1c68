#pragma once

#include <optional>
#include <span>

#include "measure/polygon.hpp"
#include "rangeseg/measure.hpp"

namespace rangeseg {

struct Circle {
  Vector2 center;
  double radius;
  /// Of the points that were kept.
  double rms;
  /// The largest amplitude of four to eight lobes round it, such as a polygon has.
  double lobing;
  /// Of (x, y, radius).
  Matrix<3> covariance;
};

/// The least-squares circle through an edge, less a few notches. Nothing unless the rest goes all the way round.
/// A notch is deeper than a `pixel`.
[[nodiscard]] std::optional<Circle> fit_circle(std::span<const Vector2> points, double pixel);

/// Whether an edge that was sampled at this spacing is no polygon or slot.
[[nodiscard]] bool is_round(const Circle& circle, double pixel);

/// The hole with a circle in the plane's tangent basis for its edge.
[[nodiscard]] Hole hole_in(const Plane& plane, const Circle& circle);

}  // namespace rangeseg
