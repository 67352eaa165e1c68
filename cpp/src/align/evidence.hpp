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
  /// The witnesses that lie on the shape, and how many points they stand for.
  std::vector<int> explained;
  float points = 0;
  /// The points on a side that the shape's view does not show, and those in space that this view saw through.
  float excused = 0;
  float contradicting = 0;
  /// How much of the faces that it touches the shape explains.
  float fill = 0;
};

/// The samples of a scene on which all shapes are judged.
class Witnesses {
 public:
  Witnesses(const Pyramid& scene, float spacing);

  [[nodiscard]] const Level& level() const { return level_; }
  /// How many points they stand for.
  [[nodiscard]] float points() const { return points_; }

  /// Refines a pose that a search found, and weighs it.
  [[nodiscard]] Evidence examine(const Body& body, const Rigid& pose) const;

 private:
  const Pyramid& scene_;
  const Level& level_;
  std::vector<float> face_points_;
  float points_ = 0;
};

}  // namespace rangeseg::align
