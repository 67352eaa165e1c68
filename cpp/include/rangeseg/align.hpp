#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "rangeseg/cloud.hpp"
#include "rangeseg/mesh.hpp"
#include "rangeseg/segment.hpp"

// Locating known objects, and registering scans. Nothing here has a length to set: spacings follow from the size of
// the objects, and tolerances from the measured noise. `threads` = 0 uses every core, and never changes a result.

namespace rangeseg {

namespace align {
class Returns;
class Body;
}  // namespace align

/// What a segmentation says about its input.
struct Segmented {
  Segmented(std::span<const std::int32_t> labels, std::span<const Surface> surfaces, const NoiseModel& noise)
      : labels(labels), surfaces(surfaces), noise(noise) {}
  Segmented(const Scene& scene) : Segmented(scene.labels, scene.surfaces, scene.noise) {}

  std::span<const std::int32_t> labels;
  std::span<const Surface> surfaces;
  NoiseModel noise;
};

/// A segmented input, ready for alignment. It keeps no reference to its arguments, and copies share their data.
class Scan {
 public:
  /// Pixels where `mask` is zero are not aligned, but still show which space is empty. Empty keeps them all.
  Scan(const Image& image, const Segmented& scene, std::span<const std::uint8_t> mask = {}, int threads = 0);

  /// A cloud shows which space is empty only if it has a viewpoint.
  Scan(const Cloud& cloud, const Segmented& scene, std::span<const std::uint8_t> mask = {}, int threads = 0);

  [[nodiscard]] const align::Returns& returns() const { return *returns_; }

 private:
  std::shared_ptr<const align::Returns> returns_;
};

/// One view of an object, or its whole surface. Copies share their data.
class KnownShape {
 public:
  /// Throws std::invalid_argument if the view shows too little surface.
  explicit KnownShape(const Scan& view, int threads = 0);
  /// What can be seen of a mesh from outside. Its triangles may run either way round.
  explicit KnownShape(const Mesh& mesh, int threads = 0);

  /// Points all over it, about a fortieth of its diameter apart.
  [[nodiscard]] std::vector<Vec3> points() const;
  [[nodiscard]] const align::Body& body() const { return *body_; }

 private:
  std::shared_ptr<const align::Body> body_;
};

/// A known shape in a scan.
struct Find {
  /// Its place among the shapes that were given.
  std::size_t shape = 0;
  /// From the shape's frame to the scan's.
  Pose pose = {};
  /// From 0 to 1: how fully the shape and the scan bear each other out.
  double score = 0;
  /// The row-major indices of the pixels, or of the points, that lie on it. No two finds share one.
  std::vector<std::uint32_t> members = {};
};

/// Every copy of the shapes that a cluttered scan shows, surest first.
[[nodiscard]] std::vector<Find> locate(std::span<const KnownShape> shapes, const Scan& scan, int threads = 0);

/// How well a known shape, in its best pose, explains the whole of a probe.
struct Likeness {
  /// From 0 to 1: the share of the probe that lies on the shape, less a penalty for the shape in empty space.
  double fit = 0;
  /// The probe's diameter over the shape's. Some part of any large shape fits a scrap.
  double extent = 0;
};

/// Compares each shape with a view of one object.
[[nodiscard]] std::vector<Likeness> compare(std::span<const KnownShape> shapes, const KnownShape& probe,
                                            int threads = 0);

struct Registration {
  /// From the source's frame to the target's.
  Pose pose = {};
  /// As GTSAM's Pose3: of a small turn and then a shift, in the source's frame, applied before the pose.
  Covariance<6> covariance = {};
  /// The labels of a face of the source and of the same face in the target. No label occurs twice on one side.
  std::vector<std::array<int, 2>> pairs = {};
  /// The share of a scan's surface that lies on the other: the larger of the two. Large faces count for less.
  double overlap = 0;
  /// The root mean square distance between the surfaces there, or between the centers of the sphere targets.
  double rms = 0;
};

/// The motion between two scans. With a `guess`, only poses near it are tried.
///
/// Throws std::invalid_argument, with the reason, if the scans do not match or do not fix the motion.
[[nodiscard]] Registration register_scans(const Scan& source, const Scan& target, const std::optional<Pose>& guess = {},
                                          int threads = 0);

}  // namespace rangeseg
