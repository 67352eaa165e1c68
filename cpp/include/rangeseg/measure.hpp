#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "rangeseg/cloud.hpp"
#include "rangeseg/image.hpp"
#include "rangeseg/mesh.hpp"
#include "rangeseg/surface.hpp"

// `labels` has one value a pixel (row by row), point or triangle: k + 1 for surfaces[k], and 0 for none. Functions that
// take it throw std::invalid_argument if it has another size or other values.

namespace rangeseg {

/// A value and its standard deviation, which takes the two shapes' errors as independent.
struct Measurement {
  double value;
  double std;
};

/// Axes that are closer to parallel than this, 5 degrees, have their spacing measured where they were seen.
inline constexpr double kParallelAxes = 0.08726646259971647;

/// The distance between what places two shapes: a plane itself, the axis of a cylinder, cone or torus, the center of a
/// sphere or quadric.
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

/// The line in which two planes meet.
struct Edge {
  /// On the line, beside the middle of the two faces.
  Vec3 center;
  /// Unit: along the first normal crossed with the second.
  Vec3 axis;
  /// Of (shift of `center` along b1, along b2, t1, t2).
  Covariance<4> covariance;
};

/// The point in which three planes meet.
struct Corner {
  Vec3 center;
  Covariance<3> covariance;
};

/// Both throw std::invalid_argument for planes that meet in no one line or point, within their uncertainty.
[[nodiscard]] Edge edge(const Plane& a, const Plane& b);
[[nodiscard]] Corner corner(const Plane& a, const Plane& b, const Plane& c);

/// A round hole in a plane, measured halfway down to its floor, or at the last returns if no floor is seen.
struct Hole {
  /// On the plane.
  Vec3 center;
  double radius;
  /// Of (x, y, z, radius).
  Covariance<4> covariance;
};

/// A cylinder or sphere in the same place, for distance(), angle(), deviations() and transformed().
[[nodiscard]] Shape as_shape(const Edge& edge);
[[nodiscard]] Shape as_shape(const Corner& corner);
[[nodiscard]] Shape as_shape(const Hole& hole);

/// The part of a shape that was seen. Lengths run between the centers of its outermost pixels, or its outermost
/// points or vertices.
struct Patch {
  /// That its pixels, points or triangles cover on the shape. The points of a fit have none.
  std::optional<double> area;
  /// The sides of a tight box round it, longest first. A plane's third is 0; one of a cylinder's or cone's is its
  /// length.
  Vec3 extent = {};
  /// The highest residual less the lowest, noise included.
  double peak_to_valley = 0;
  /// Of a plane: its outer border, anticlockwise as the sensor sees it. For a fit or several pieces, their
  /// convex hull.
  std::vector<Vec3> outline;
  /// Of a cylinder or cone: where it starts and ends on its axis, in the axis's direction. Of a torus: where it
  /// starts and ends on the circle in the middle of its tube, anticlockwise about the axis.
  std::optional<std::array<Vec3, 2>> ends;
  /// Of a cylinder, cone or torus: the angle that it spans round its axis.
  std::optional<double> arc;
  /// Flatness or roundness: the peak to valley about the least-squares shape, after a Gaussian low-pass filter with a
  /// cut-off of 16 samples. The rim and lone spikes are left out, but a dent, burr or scratch that stands beyond the
  /// noise counts in full, whatever its label. A general quadric has none.
  std::optional<double> form = {};
  /// The valley and the peak of `form`.
  std::optional<std::array<Vec3, 2>> extremes = {};
  /// Of a plane of a scene, largest first.
  std::optional<std::vector<Hole>> holes = {};
};

/// The patch of each surface of a scene.
[[nodiscard]] std::vector<Patch> patches(const Image& image, std::span<const std::int32_t> labels,
                                         std::span<const Surface> surfaces);
[[nodiscard]] std::vector<Patch> patches(const Cloud& cloud, std::span<const std::int32_t> labels,
                                         std::span<const Surface> surfaces);
[[nodiscard]] std::vector<Patch> patches(const Mesh& mesh, std::span<const std::int32_t> labels,
                                         std::span<const Surface> surfaces);

/// The patch that finite loose points cover.
[[nodiscard]] Patch patch(const Shape& shape, std::span<const Vec3> points);

/// The patch of a fit, from all its points and its flags. An outlier may be part of a dent, and an inlier that lies
/// among clutter is no part of the patch. Throws std::invalid_argument unless there is a flag for each point.
[[nodiscard]] Patch patch(const Shape& shape, std::span<const Vec3> points, std::span<const std::uint8_t> inliers);

/// Throws std::invalid_argument unless the motion is rigid.
[[nodiscard]] Patch transformed(Patch patch, const Pose& pose);

/// The width of the narrowest zone parallel to a datum that holds a face: a plane's outline with its peak and valley,
/// or the axis of a cylinder or cone between its ends. The datum counts by its plane or its axis. The deviation is that
/// which the two tilts give. Throws std::invalid_argument for any other shape.
[[nodiscard]] Measurement parallelism(const Shape& datum, const Shape& face, const Patch& patch);

/// The same for a zone that is square to the datum.
[[nodiscard]] Measurement squareness(const Shape& datum, const Shape& face, const Patch& patch);

/// The signed distance of each pixel or point from its own surface; NaN where it has none. A triangle's is that of its
/// farthest corner.
[[nodiscard]] std::vector<double> residuals(const Image& image, std::span<const std::int32_t> labels,
                                            std::span<const Surface> surfaces);
[[nodiscard]] std::vector<double> residuals(const Cloud& cloud, std::span<const std::int32_t> labels,
                                            std::span<const Surface> surfaces);
[[nodiscard]] std::vector<double> residuals(const Mesh& mesh, std::span<const std::int32_t> labels,
                                            std::span<const Surface> surfaces);

/// The sorted pairs of labels whose surfaces are seen to meet in space, not merely across a depth jump.
[[nodiscard]] std::vector<std::pair<int, int>> touching(const Image& image, std::span<const std::int32_t> labels,
                                                        std::span<const Surface> surfaces);
[[nodiscard]] std::vector<std::pair<int, int>> touching(const Cloud& cloud, std::span<const std::int32_t> labels,
                                                        std::span<const Surface> surfaces);
[[nodiscard]] std::vector<std::pair<int, int>> touching(const Mesh& mesh, std::span<const std::int32_t> labels,
                                                        std::span<const Surface> surfaces);

}  // namespace rangeseg
