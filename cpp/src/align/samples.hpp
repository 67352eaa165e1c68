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
  /// In a Level: how much it counts, up to 1. A sliver of a cube counts for little.
  float weight = 1;
  /// Its face's label, or 0.
  int face = 0;
  /// Of a mesh: a bit for each of the directions from which it can be seen.
  std::uint64_t views = ~std::uint64_t{0};
};

using Samples = std::vector<Sample>;

/// The other side of the same surface.
[[nodiscard]] inline Sample flipped(Sample sample) {
  sample.normal = -sample.normal;
  sample.relief = -sample.relief;
  return sample;
}

/// The means of the samples that share a cube, a face and roughly a tangent plane. Thin walls and creases survive.
[[nodiscard]] Samples thinned(std::span<const Sample> samples, float spacing);

/// How the noise of an input's points falls when they are averaged.
struct Averaging {
  /// How many points are worth one independent point.
  float correlation = 1;
  /// The variance that no averaging removes, over that of a point.
  float lasting = 0;
};

/// A random number in (0, 1) for each integer, by SplitMix64.
[[nodiscard]] float uniform(std::uint64_t x);

/// A random order, the same in every run, in which heavier items tend to come first. It omits those of no weight.
[[nodiscard]] std::vector<int> drawn(std::span<const float> weights, std::uint64_t seed = 0);

/// For each sample, a factor of at most 1 that falls as the root of its face's share of the samples. Small faces tell
/// poses apart, and large ones would outvote them.
[[nodiscard]] std::vector<float> rarities(std::span<const Sample> samples);

}  // namespace rangeseg::align
