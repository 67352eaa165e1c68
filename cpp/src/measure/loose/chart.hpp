#pragma once

#include <functional>
#include <optional>
#include <span>

#include "measure/polygon.hpp"
#include "rangeseg/surface.hpp"

namespace rangeseg {

/// Lays a shape out flat, so that areas stay about true. Places are taken from the shape's anchor.
struct Chart {
  std::function<Vector2(const Vector3&)> flatten;
  /// After which its first coordinate repeats; 0 if it does not.
  double period = 0;
};

/// For a face with these places. A plane's chart is in its tangent basis. A general quadric has none.
[[nodiscard]] Chart chart_of(const Shape& shape, std::span<const Vector3> places);

/// The box round some points of a chart, and the side of the square that each has to itself where there are points.
struct Spread {
  Eigen::AlignedBox2d box;
  double pitch;
};

/// Nothing if they cover no area.
[[nodiscard]] std::optional<Spread> spread_of(std::span<const Vector2> points);

}  // namespace rangeseg
