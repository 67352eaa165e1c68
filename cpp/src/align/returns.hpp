#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <stdexcept>
#include <vector>

#include "align/samples.hpp"
#include "align/sight.hpp"
#include "rangeseg/align.hpp"
#include "shapes/projector.hpp"

namespace rangeseg::align {

/// Enough to outweigh handing the task out.
inline constexpr int kPointsATask = 4096;

/// A scan's points, with normals and noise.
struct Oriented {
  Samples samples;
  /// Each sample's index in Returns::points.
  std::vector<int> sources;
  /// The usual distance between neighbours.
  float pitch = 0;
  /// How many of the input's points each stands for.
  double thinning = 1;
  Averaging averaging;
};

/// What a Scan holds: the points of an image or a cloud.
class Returns {
 public:
  static constexpr int kMasked = -1;

  explicit Returns(const Segmented& scene);
  virtual ~Returns() = default;

  /// Of at most about `most` of the points, leaving out the faces that are longer than `longest`.
  [[nodiscard]] Oriented oriented(int most, int threads, float longest = std::numeric_limits<float>::infinity()) const;

  /// From a number for each of the `points`, of which only those of `oriented` can be other than 0, one for each
  /// pixel or point of the input.
  [[nodiscard]] virtual std::vector<int> spread(std::vector<int> numbers, const Oriented& oriented,
                                                int threads) const = 0;

  Vector3 anchor = Vector3::Zero();
  /// NaN for no return.
  std::vector<Vector3f> points;
  /// Of each point: its label, 0 for none, or kMasked.
  std::vector<int> faces;
  std::vector<Surface> surfaces;
  NoiseModel noise;
  /// Null without a viewpoint.
  std::shared_ptr<const Sight> sight;
  /// If not, the surfaces face the way that the segmenter took for outward, which may be the wrong one.
  bool knows_sides = true;

 protected:
  /// The points that are used, and what their neighbours say.
  struct Choice {
    std::vector<int> points;
    float pitch = 0;
    /// How many of the input's each stands for.
    double thinning = 1;
    /// A point with the normal of its neighbourhood, given its noise. Nothing if it lies alone.
    std::function<std::optional<Sample>(int point, float sigma)> from_neighbours = {};
  };

  [[nodiscard]] virtual Choice choose(std::vector<int> wanted, int most) const = 0;
  /// Any vector on the outer side of a point's surface.
  [[nodiscard]] virtual Vector3f outward(int point) const = 0;

  /// A labelled point, with the normal of its face.
  [[nodiscard]] Sample on_face(int point) const;
  /// Sets points[k] and faces[k] from element `index` of the input.
  void set(int k, const Vec3& point, std::size_t index, const Segmented& scene, std::span<const std::uint8_t> mask) {
    const int label = scene.labels[index];
    if (label < 0 || label > std::ssize(surfaces)) throw std::invalid_argument("A label has no surface.");
    points[k] = (to_vector(point) - anchor).cast<float>();
    faces[k] = std::isfinite(points[k].sum()) && (mask.empty() || mask[index] != 0) ? label : kMasked;
  }
  /// Checks the sizes, and sets the anchor to the median of some points, which a wild return cannot move.
  void prepare(std::size_t size, const std::function<Vec3(std::size_t)>& point, const Segmented& scene,
               std::span<const std::uint8_t> mask);
  [[nodiscard]] Eye eye_of(const Viewpoint& viewpoint) const;

 private:
  std::vector<Projector> projectors_;
};

}  // namespace rangeseg::align
