#pragma once

// The measures that are the same for pixels, points and triangles.

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "base/numbers.hpp"
#include "measure/form/form.hpp"
#include "measure/polygon.hpp"
#include "rangeseg/measure.hpp"
#include "shapes/projector.hpp"

namespace rangeseg {

/// In a face's root mean square residuals: a sample that is further from its shape is off it.
inline constexpr double kOffFace = 3;
/// Of samples. Faces that share only a corner have fewer contacts.
inline constexpr int kFewestContacts = 5;

/// How far noise may put the samples of two faces that meet from each other's surface.
[[nodiscard]] inline double contact_allowance(const Surface& a, const Surface& b) {
  return 2 * std::sqrt(square(a.rms) + square(b.rms));
}

struct Interval {
  double low = kInfinity;
  double high = -kInfinity;

  void add(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  [[nodiscard]] double length() const { return std::max(high - low, 0.0); }
};

/// What is known of a face's bounds.
struct Survey {
  /// On the shape, from its anchor: enough of them to bound the face.
  std::vector<Vector3> places;
  Interval residuals = {};
  /// Of a plane: anticlockwise, in its tangent basis. Empty where the convex hull must serve.
  Polygon outline = {};
  /// The widest angle about the axis that the face is known to span between two places.
  double widest_step = 0;
};

/// All but the area, the holes and the filtered form.
[[nodiscard]] Patch describe(const Shape& shape, const Survey& survey);

/// `place` gives the place on the shape of a sample of the map, from the shape's anchor.
template <class Place>
void set_form(Patch& patch, const Projector& projector, const std::optional<Form>& form, const Place& place) {
  if (!form) return;
  const auto point = [&](const Extreme& extreme) {
    const Projection foot = projector.foot(place(extreme.pixel));
    return to_array(projector.origin() + foot.place + static_cast<double>(extreme.height) * foot.normal);
  };
  patch.form = static_cast<double>(form->peak.height) - form->valley.height;
  patch.extremes = {point(form->valley), point(form->peak)};
}

/// Of the borders of a face's pieces and holes, the outer one of its only sizeable piece, anticlockwise. Empty if it
/// has several.
[[nodiscard]] Polygon outer_border(std::vector<Polygon> loops);

[[nodiscard]] std::vector<Projector> projectors_of(std::span<const Surface> surfaces);

/// Throws std::invalid_argument unless there are `size` labels, from 0 to the number of surfaces.
void check_labels(std::span<const std::int32_t> labels, std::size_t size, std::span<const Surface> surfaces);

}  // namespace rangeseg
