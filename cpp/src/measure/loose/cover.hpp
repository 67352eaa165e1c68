#pragma once

#include <span>
#include <vector>

#include "measure/polygon.hpp"
#include "rangeseg/surface.hpp"

namespace rangeseg {

/// The part of a shape that loose points cover: they and the spaces between neighbours.
struct Cover {
  /// An enclosed space with no points, as the circle of the same area.
  struct Opening {
    Vector2 center;
    double radius;
  };

  double area = 0;
  /// The distance between neighbours.
  double pitch = 0;
  /// Of a plane, in its tangent basis. The outline is empty if the points are few or in several pieces.
  Polygon outline = {};
  std::vector<Opening> openings = {};
};

/// `places` are on the shape, from its anchor.
[[nodiscard]] Cover cover_of(const Shape& shape, std::span<const Vector3> places);

}  // namespace rangeseg
