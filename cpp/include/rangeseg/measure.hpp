#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "rangeseg/image.hpp"
#include "rangeseg/surface.hpp"

// `labels` has one value a pixel, row by row: k + 1 for surfaces[k], and 0 for none. Functions that take it throw
// std::invalid_argument if it has another size or other values.

namespace rangeseg {

/// A value and its standard deviation, which takes the two shapes' errors as independent.
struct Measurement {
  double value;
  double std;
};

/// Axes that are closer to parallel than this, 5 degrees, have their spacing measured where they were seen.
inline constexpr double kParallelAxes = 0.08726646259971647;

/// The distance between what places two shapes: a plane itself, the axis of a cylinder or cone, the center of a sphere
/// or quadric.
///
/// - From a plane, it runs along the normal to the other's center or apex, and is positive on the sensor's side. Of
///   two planes, `a` is the datum.
/// - Between parallel axes, it runs from b's center or apex to a's axis. Between others, it is the closest approach.
///
/// Throws std::invalid_argument for a quadric that has no center.
[[nodiscard]] Measurement distance(const Shape& a, const Shape& b);

/// The angle between two planes' normals (0 to pi), two axes (0 to pi / 2), or an axis and a plane (0 to pi / 2, which
/// is upright). Throws std::invalid_argument for a sphere or quadric, but takes a quadric cylinder by its axis.
[[nodiscard]] Measurement angle(const Shape& a, const Shape& b);

/// The part of a shape that was seen. Lengths run between the centers of its outermost pixels.
struct Patch {
  /// That its pixels cover on the shape. Loose points have none.
  std::optional<double> area;
  /// The sides of a tight box round it, longest first. A plane's third is 0; one of a cylinder's or cone's is its
  /// length.
  Vec3 extent = {};
  /// The highest residual less the lowest: flatness or roundness, noise included.
  double peak_to_valley = 0;
  /// Of a plane: its outer border, anticlockwise as the sensor sees it. For loose points or several pieces, their
  /// convex hull.
  std::vector<Vec3> outline;
  /// Of a cylinder or cone: where it starts and ends on its axis, in the axis's direction.
  std::optional<std::array<Vec3, 2>> ends;
  /// Of a cylinder or cone: the angle that it spans round its axis.
  std::optional<double> arc;
};

/// The patch of each surface of an image.
[[nodiscard]] std::vector<Patch> patches(const Image& image, std::span<const std::int32_t> labels,
                                         std::span<const Surface> surfaces);

/// The patch that finite loose points cover.
[[nodiscard]] Patch patch(const Shape& shape, std::span<const Vec3> points);

/// Throws std::invalid_argument unless the motion is rigid.
[[nodiscard]] Patch transformed(Patch patch, const Pose& pose);

/// Each pixel's signed distance from its own surface; NaN where it has none.
[[nodiscard]] std::vector<double> residuals(const Image& image, std::span<const std::int32_t> labels,
                                            std::span<const Surface> surfaces);

/// The sorted pairs of labels whose surfaces are seen to meet in space, not merely across a depth jump.
[[nodiscard]] std::vector<std::pair<int, int>> touching(const Image& image, std::span<const std::int32_t> labels,
                                                        std::span<const Surface> surfaces);

}  // namespace rangeseg
