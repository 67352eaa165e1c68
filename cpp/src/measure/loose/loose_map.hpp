#pragma once

// Loose points have no grid to tell which are neighbours, and a fit's inliers are not quite its face.

#include <optional>
#include <span>
#include <vector>

#include "measure/form/face_map.hpp"
#include "rangeseg/surface.hpp"

namespace rangeseg {

struct LoosePoint {
  /// Its foot on the shape, from the shape's anchor.
  Vector3 place;
  double height;
  bool is_inlier;
};

/// The places of the inliers, but for clutter that lies on the unbounded shape by chance.
[[nodiscard]] std::vector<Vector3> places_on_face(std::span<const LoosePoint> points);

struct LooseMap {
  FaceMap map;
  /// A point of each sample; 0 where it has none.
  Raster<std::uint32_t> sources;
};

/// The points over the face with these places, about one to a sample. Nothing if they are too few or cover no area.
[[nodiscard]] std::optional<LooseMap> map_of(const Shape& shape, std::span<const LoosePoint> points,
                                             std::span<const Vector3> places);

}  // namespace rangeseg
