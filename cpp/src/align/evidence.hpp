#pragma once

#include <vector>

#include "align/body.hpp"
#include "align/overlay.hpp"

namespace rangeseg::align {

/// What a scene says about a known shape in one pose.
struct Evidence {
  Rigid pose;
  /// Of the shape's samples.
  Tally tally;
  /// The share that agrees, of those that are exposed or of a usual view's, if that is more.
  float seen = 0;
  /// The share of the exposed ones that lies in space which the sensor saw through.
  float free = 0;
  /// Some of the scene's samples that lie on the shape, and how many points all of those stand for.
  std::vector<const Sample*> explained;
  float points = 0;
  /// The points of the faces that it touches, on a side that the shape's view does not show.
  float excused = 0;
  /// How much of those faces the shape explains, leaving out what is excused.
  float fill = 0;
};

/// Refines a pose that a search found, and measures the shape's samples against the scene.
[[nodiscard]] Evidence examine(const Body& body, const Rigid& pose, const Pyramid& scene);

/// Adds the other direction: the scene's faces against the shape.
void examine_faces(const Body& body, const Pyramid& scene, Evidence& evidence);

}  // namespace rangeseg::align
