#include "segment/published/histogram.hpp"

#include <algorithm>
#include <cmath>

#include "base/threads.hpp"

namespace rangeseg {
namespace {

constexpr int kBinsPerDecade = 4;
constexpr int kLowestDecade = -4;
constexpr int kBins = 8 * kBinsPerDecade;
/// With twelve neighbours each, more patches than this no longer change the shape.
constexpr std::size_t kEnoughPatches = 1000;
/// A bin below this share of the fullest holds strays: it is no peak.
constexpr double kLeastPeak = 0.05;
/// A peak rises to this many times the valley before it. Less is the scatter of the counts.
constexpr double kProminence = 2;
/// A peak ends where the counts have fallen to this share of it.
constexpr double kFoot = 0.05;

int bin_of(double distance) {
  const double place = (std::log10(distance) - kLowestDecade) * kBinsPerDecade;
  return place > 0 ? static_cast<int>(std::min<double>(place, kBins - 1)) : 0;
}

std::vector<double> distances_round(const Sels& sels, const Cluster& patch) {
  std::vector<double> distances;
  std::vector<int> seen(patch.members.size());
  std::ranges::transform(patch.members, seen.begin(), &CellResidual::cell);
  for (const CellResidual& member : patch.members) {
    for (const int side : sels.grid.lattice().sides()) {
      const int cell = member.cell + side;
      if (!sels.is_free(cell) || std::ranges::count(seen, cell) > 0) continue;
      seen.push_back(cell);
      const std::optional<Primitive> merged = patch.primitive.merged(sels.at(cell));
      if (const auto distance = merged ? patch.primitive.distance(*merged) : std::nullopt)
        distances.push_back(*distance);
    }
  }
  return distances;
}

/// The edge at which the last peak ends: the bound of the likely distances between homogeneous estimates.
int end_of_last_peak(std::span<const std::int32_t> counts) {
  auto peak = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
  const double least = kLeastPeak * counts[peak];
  std::int32_t valley = counts[peak];
  // The last bin holds the whole tail, so it is no peak.
  for (int k = peak + 1; k < kBins - 1; ++k) {
    const bool still_rises = k == peak + 1 && counts[k] > counts[peak];
    if (still_rises || (counts[k] > least && counts[k] > kProminence * valley)) peak = k;
    valley = k == peak ? counts[k] : std::min(valley, counts[k]);
  }
  int end = peak + 1;
  while (end < kBins && counts[end] > kFoot * counts[peak]) ++end;
  return end;
}

}  // namespace

DistanceHistogram distance_histogram(const Sels& sels, std::span<const PatchSeed> seeds, int threads) {
  std::vector<std::vector<double>> distances(std::min(seeds.size(), kEnoughPatches));
  parallel_for(threads, static_cast<int>(distances.size()), [&](int k) {
    const std::optional<Cluster> patch = patch_at(sels, seeds[k * seeds.size() / distances.size()].cell);
    if (patch) distances[k] = distances_round(sels, *patch);
  });
  DistanceHistogram histogram{.edges = {}, .counts = std::vector<std::int32_t>(kBins)};
  for (int k = 0; k <= kBins; ++k) {
    histogram.edges.push_back(std::pow(10.0, kLowestDecade + static_cast<double>(k) / kBinsPerDecade));
  }
  for (const std::vector<double>& of_patch : distances) {
    for (const double distance : of_patch) ++histogram.counts[bin_of(distance)];
  }
  histogram.threshold = sels.method.threshold.value_or(histogram.edges[end_of_last_peak(histogram.counts)]);
  return histogram;
}

}  // namespace rangeseg
