#include "align/samples.hpp"

#include <algorithm>
#include <cmath>

namespace rangeseg::align {
namespace {

/// A point joins a cluster if its normal is within 25 degrees of the first point's...
constexpr float kClusterCosine = 0.906F;
/// ... and if it is within this many spacings of that point's tangent plane.
constexpr float kClusterDepth = 0.3F;
/// Faces with a smaller share of the samples are all equally rare.
constexpr float kRareShare = 0.01F;

struct Cluster {
  Vector3f first_place;
  Vector3f first_normal;
  /// The next in the same cube.
  int next;
  /// Each term times its count; places are taken from `first_place`.
  Sample sum;
};

}  // namespace

float uniform(std::uint64_t x) {
  x = (x + 1) * 0x9E3779B97F4A7C15;
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
  x = (x ^ x >> 27) * 0x94D049BB133111EB;
  return (static_cast<float>(x >> 41) + 0.5F) * 0x1p-23F;
}

Samples thinned(std::span<const Sample> samples, float spacing) {
  Voxels cubes(spacing);
  std::vector<int> heads;
  std::vector<Cluster> clusters;
  for (const Sample& sample : samples) {
    const Vector3f smooth = sample.place - sample.relief * sample.normal;
    const int cube = cubes.add(cubes.key(smooth));
    if (cube == std::ssize(heads)) heads.push_back(Voxels::kNone);
    const auto suits = [&](const Cluster& cluster) {
      return cluster.sum.face == sample.face && cluster.first_normal.dot(sample.normal) > kClusterCosine &&
             std::abs((cluster.first_normal + sample.normal).dot(smooth - cluster.first_place)) <
                 2 * kClusterDepth * spacing;
    };
    int k = heads[cube];
    while (k != Voxels::kNone && !suits(clusters[k])) k = clusters[k].next;
    if (k == Voxels::kNone) {
      clusters.push_back(
          {smooth, sample.normal, heads[cube], {Vector3f::Zero(), Vector3f::Zero(), 0, 0, 0, 1, sample.face, 0}});
      heads[cube] = k = static_cast<int>(clusters.size()) - 1;
    }
    Sample& sum = clusters[k].sum;
    sum.place += sample.count * (sample.place - clusters[k].first_place);
    sum.normal += sample.count * sample.normal;
    sum.variance += sample.count * sample.variance;
    sum.relief += sample.count * sample.relief;
    sum.count += sample.count;
    sum.views |= sample.views;
  }
  Samples means;
  means.reserve(clusters.size());
  for (const Cluster& cluster : clusters) {
    Sample& mean = means.emplace_back(cluster.sum);
    mean.place = cluster.first_place + mean.place / mean.count;
    mean.normal.normalize();
    mean.variance /= mean.count;
    mean.relief /= mean.count;
  }
  return means;
}

std::vector<int> drawn(std::span<const float> weights, std::uint64_t seed) {
  // Efraimidis and Spirakis's keys. Positive floats sort as their bits do.
  std::vector<std::uint64_t> keys;
  keys.reserve(weights.size());
  for (std::uint64_t k = 0; k < weights.size(); ++k) {
    if (!(weights[k] > 0)) continue;
    const float key = -std::log(uniform(k + (seed << 32))) / weights[k];
    keys.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(key)} << 32 | k);
  }
  std::ranges::sort(keys);
  std::vector<int> order(keys.size());
  std::ranges::transform(keys, order.begin(), [](std::uint64_t key) { return static_cast<int>(key & 0xFFFFFFFF); });
  return order;
}

std::vector<float> rarities(std::span<const Sample> samples) {
  std::vector<float> sizes;
  for (const Sample& sample : samples) {
    if (sample.face >= std::ssize(sizes)) sizes.resize(sample.face + 1);
    ++sizes[sample.face];
  }
  const float rare = kRareShare * static_cast<float>(samples.size());
  std::vector<float> factors;
  factors.reserve(samples.size());
  for (const Sample& sample : samples) factors.push_back(std::sqrt(std::min(1.0F, rare / sizes[sample.face])));
  return factors;
}

}  // namespace rangeseg::align
