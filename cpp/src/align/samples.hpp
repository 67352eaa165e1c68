#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "align/voxels.hpp"

namespace rangeseg::align {

/// An oriented point, or the mean of several.
struct Sample {
  Vector3f place;
  /// Unit, out of the material.
  Vector3f normal;
  /// Along the normal.
  float variance = 0;
  /// How many points it stands for.
  float count = 1;
  /// How far `place` lies above the smoothed surface. Thinning sorts by the smoothed place, or a noisy surface would
  /// fall into several layers.
  float relief = 0;
  /// Its face's label, or 0.
  int face = 0;
  /// Of a mesh: a bit for each of the directions from which it can be seen.
  std::uint64_t views = ~std::uint64_t{0};
};

using Samples = std::vector<Sample>;

/// The means of the samples that share a cube, a face and roughly a tangent plane. Thin walls and creases survive.
[[nodiscard]] Samples thinned(std::span<const Sample> samples, float spacing);

/// How the noise of an input's points falls when they are averaged.
struct Averaging {
  /// How many points are worth one independent point.
  float correlation = 1;
  /// The variance that no averaging removes, over that of a point.
  float lasting = 0;
};

/// A random order, the same in every run, in which heavier items tend to come first. It omits those of no weight.
[[nodiscard]] std::vector<int> drawn(std::span<const float> weights, std::uint64_t seed = 0);

/// For each sample, a factor of at most 1 that falls as the root of its face's share of the samples. Small faces tell
/// poses apart, and large ones would outvote them.
[[nodiscard]] std::vector<float> rarities(std::span<const Sample> samples);

/// Samples of one spacing, with an index for finding the nearest.
class Level {
 public:
  /// `balanced` weighs the samples by their rarity.
  Level(std::span<const Sample> samples, float spacing, const Averaging& averaging, bool balanced);

  /// In an order in which any first few stand for the weighted whole. Their variances are those of the means.
  [[nodiscard]] std::span<const Sample> samples() const { return samples_; }
  /// Of each sample, up to 1. A sliver of a cube weighs little.
  [[nodiscard]] std::span<const float> weights() const { return weights_; }
  [[nodiscard]] float spacing() const { return spacing_; }
  [[nodiscard]] float usual_variance() const { return usual_variance_; }
  [[nodiscard]] float reach() const { return kReach * spacing_; }

  /// The nearest sample within reach that faces roughly the same way, or null.
  [[nodiscard]] const Sample* nearest(const Vector3f& place, const Vector3f& normal) const {
    const int cube = cubes_.find(cubes_.key(place));
    if (cube == Voxels::kNone) return nullptr;
    float least = square(reach());
    const Sample* best = nullptr;
    for (int k = starts_[cube]; k < starts_[cube + 1]; ++k) {
      const Sample& sample = samples_[members_[k]];
      const float distance = (sample.place - place).squaredNorm();
      if (distance < least && sample.normal.dot(normal) > kLeastCosine) {
        least = distance;
        best = &sample;
      }
    }
    return best;
  }

 private:
  /// In spacings. A point of the surface is up to 0.7 from a sample, which leaves 1 for a poor pose.
  static constexpr float kReach = 1.25F;
  /// 40 degrees: a sample's normals span 30, and a first pose errs by 10.
  static constexpr float kLeastCosine = 0.766F;

  float spacing_;
  float usual_variance_ = 0;
  Samples samples_;
  std::vector<float> weights_;
  /// Each cube lists every sample that can be within reach of it.
  Voxels cubes_;
  std::vector<int> starts_;
  std::vector<int> members_;
};

}  // namespace rangeseg::align
