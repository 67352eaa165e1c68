#pragma once

// What the faces of fits, clouds and meshes share.

#include <span>

#include "measure/circle.hpp"
#include "measure/description.hpp"
#include "measure/loose/loose_map.hpp"

namespace rangeseg {

/// Drops a point on a shape and adds it to a list, unless it is not finite.
void add_point(const Projector& projector, const Vec3& point, bool is_inlier, std::vector<LoosePoint>& points);

/// Of the inliers.
[[nodiscard]] Survey survey_of(std::span<const LoosePoint> points);

/// Sets the form of a face with these places, if it has a form and the points are enough to filter.
void filter_form(Patch& patch, const Shape& shape, std::span<const LoosePoint> points, std::span<const Vector3> places);

/// The hole with an edge in a plane's tangent basis. `bias` is how far off the radius may be, besides its scatter. If a
/// bore among `surfaces` runs through that edge, it gives the hole, being measured on far more points.
[[nodiscard]] Hole hole_at(const Plane& plane, const Circle& edge, double bias, std::span<const Surface> surfaces);

}  // namespace rangeseg
