#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "regrid/ray_pairs.hpp"

namespace rangeseg {

/// Coordinates in which a sensor's lattice runs along the axes: that of columns, then that of rows.
struct RayChart {
  enum class Type : std::uint8_t {
    /// Right and down, across the rays or in the image plane. The axes are right, down and forward.
    parallel,
    pinhole,
    /// Clockwise azimuth, and the angle down from the horizon. The axes are forward, right and up.
    spherical
  };

  [[nodiscard]] Vector<2> operator()(const Vector3& vector) const;
  /// The same for every ray, in single precision.
  [[nodiscard]] std::array<std::vector<float>, 2> operator()(const ScanRays& rays) const;

  Type type = Type::spherical;
  /// As rows.
  Matrix<3> axes = Matrix<3>::Identity();
  /// A lidar's beams leave a ring round its pole, not its origin: so far above it, and so far out.
  double height = 0;
  double radius = 0;
};

/// The spherical chart with up at the end of a pole that points along a coordinate axis and not against it.
[[nodiscard]] RayChart scanner_chart(const Vector3& pole);

/// The unit vector across a unit axis that is nearest to x; or to y, if the axis is near x.
[[nodiscard]] Vector3 nearest_to_x_across(const Vector3& axis);

/// No camera sees farther off its axis than 84 degrees.
inline constexpr double kLeastForward = 0.1;

}  // namespace rangeseg
