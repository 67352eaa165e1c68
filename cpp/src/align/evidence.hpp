#pragma once

#include <vector>

#include "align/body.hpp"
#include "align/overlay.hpp"

// What a scene says about a known shape in one pose. Overlay::tally holds the shape's samples against the scene; this
// is the other direction.

namespace rangeseg::align {

/// Counts of the points of some of a scene's faces.
struct Account {
  float all = 0;
  /// Those that lie on the shape.
  float explained = 0;
  /// Those of which the shape's view says nothing, such as its far side. A mesh has none.
  float excused = 0;
  /// Those in space that its view saw through.
  float intruding = 0;
};

class Evidence {
 public:
  Evidence(const Body& body, const Rigid& pose, const Pyramid& scene, float spacing);

  /// Appends some of the face's samples that lie on the shape to `explained`.
  [[nodiscard]] Account account_of(int face, std::vector<const Sample*>& explained) const;
  /// The number of labels, with 0 for the points that have none.
  [[nodiscard]] int faces() const { return static_cast<int>(back_.moving().faces().size()); }

  /// Whether a sample of the scene lies on the shape.
  [[nodiscard]] bool explains(const Sample& sample) const {
    return near_.holds(sample.place) && back_.contact(sample, inverse_).agreement() > 0;
  }

 private:
  /// For a sample that neither lies on the shape nor intrudes.
  [[nodiscard]] float excuse(const Contact& contact) const;

  const Body* body_;
  Overlay back_;
  Rigid inverse_;
  Ball near_;
};

}  // namespace rangeseg::align
