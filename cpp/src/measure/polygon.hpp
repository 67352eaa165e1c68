#pragma once

#include <span>
#include <vector>

#include "base/linear.hpp"

namespace rangeseg {

using Vector2 = Vector<2>;
/// Closed: the last corner joins the first.
using Polygon = std::vector<Vector2>;

/// Places as seen along a unit vector, in its tangent basis.
[[nodiscard]] std::vector<Vector2> flattened(std::span<const Vector3> places, const Vector3& way);

/// Positive if the polygon runs anticlockwise.
[[nodiscard]] double signed_area(const Polygon& polygon);

[[nodiscard]] double perimeter(const Polygon& polygon);

/// Anticlockwise.
[[nodiscard]] Polygon convex_hull(std::vector<Vector2> points);

/// With as few of its corners as keep it within `tolerance` (Douglas and Peucker).
[[nodiscard]] Polygon simplified(const Polygon& polygon, double tolerance);

/// The sides of the rectangle of least area round a convex polygon.
[[nodiscard]] Vector2 tightest_rectangle(const Polygon& hull);

/// The same with each side moved outward by a distance that is small beside it.
[[nodiscard]] Polygon widened(const Polygon& polygon, double distance);

}  // namespace rangeseg
