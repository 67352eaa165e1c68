#pragma once

#include <optional>

#include "base/linear.hpp"

namespace rangeseg {

/// The sensor as a homogeneous point O: (origin, 1), or (unit vector toward it, 0) for parallel rays.
///
/// Noise moves a point X = (x, y, z, 1) to X + e O. So e is a share of the range for a sensor with an origin, and a
/// length for parallel rays. Where there is no sensor, noise is a length, the same in all directions.
using Sensor = std::optional<Vector<4>>;

/// Below this cosine of the incidence, 78 degrees, a ray grazes: it may even miss the fitted surface that it measured.
inline constexpr double kLeastCosine = 0.2;

[[nodiscard]] inline Sensor sensor_of(const Viewpoint& viewpoint) {
  if (const auto& direction = viewpoint.direction)
    return Vector<4>(-(*direction)[0], -(*direction)[1], -(*direction)[2], 0);
  return to_vector(viewpoint.origin).homogeneous();
}

/// How a point moves, to first order, for a unit of noise: along its ray toward the sensor.
[[nodiscard]] inline Vector3 toward(const Vector<4>& sensor, const Vector3& point) {
  return sensor.head<3>() - sensor[3] * point;
}

}  // namespace rangeseg
