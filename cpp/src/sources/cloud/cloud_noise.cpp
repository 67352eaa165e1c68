#include "sources/cloud/cloud_noise.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/statistics.hpp"
#include "robust/rounding.hpp"
#include "sources/cloud/sharp_patches.hpp"

namespace rangeseg {
namespace {

float median_thickness(std::span<const CloudPatch> patches) {
  constexpr std::size_t kEnough = 64;
  std::vector<float> values;
  const int stride = stride_for(patches.size(), kEnough);
  for (std::size_t k = 0; k < patches.size(); k += stride)
    values.push_back(representative(patches, k, stride).thickness);
  return quantile<float>(values, 0.5);
}

/// Among noisy points, a patch so thin is a scan line's fan or one of the sensor's steps.
bool is_too_thin(const CellGraph& graph, const CloudPatch& patch) {
  return patch.thickness < kSharp / 5 * graph.spacing[patch.first_cell];
}

/// The patches that pass a test and are not far thicker than their median, found upward from a thickness. The others
/// are thick for their shape.
template <class Test>
Patches lowest_mode(const Patches& all, const Test& passes, float thickness) {
  constexpr float kFar = 4;
  constexpr int kRounds = 3;
  Patches some;
  for (int round = 0; round < kRounds; ++round) {
    some = smallest(all, [&](const CloudPatch& patch) { return patch.thickness <= kFar * thickness && passes(patch); });
    if (some.empty()) break;
    thickness = std::max(thickness, median_thickness(some));
  }
  return some;
}

/// The patches that show the noise.
Patches noise_patches(const CellTree& tree, const CellGraph& graph, const Patches& all) {
  // Beyond the last size, error is slow. White noise seems up to 1.2 times as thick from one to the next.
  constexpr std::array<float, 3> kSizes = {50, 200, 800};
  constexpr float kStillGrowing = 1.3F;
  constexpr double kMostlyFlat = 0.16;
  constexpr std::size_t kFewest = 8;
  constexpr double kEnoughCovered = 0.1;
  Patches best = find_sharp_patches(tree, graph, all);
  const bool are_sharp = !best.empty();
  for (const float size : kSizes) {
    const auto passes = [&](const CloudPatch& patch) {
      return patch.points >= size && patch.is_slender() && (are_sharp || !is_too_thin(graph, patch));
    };
    const Patches start = best.empty() ? smallest(all, passes) : best;
    if (start.empty()) continue;
    const float before = median_thickness(start);
    Patches some = lowest_mode(all, passes, before);
    if (some.size() < kFewest || total(some, &CloudPatch::cells) < kEnoughCovered * tree.nodes[0].size()) continue;
    if (!best.empty() && median_thickness(some) < kStillGrowing * before) break;
    // A free form thickens with size too. Of rooms and streets over a fifth is flat, and of statues under an eighth.
    const double flat = total(some, [](const CloudPatch& patch) { return patch.is_flat ? patch.cells() : 0; });
    if (size == kSizes[1] && !best.empty() && flat < kMostlyFlat * total(some, &CloudPatch::cells)) break;
    best = std::move(some);
  }
  if (!best.empty()) return best;
  // Small faces in heavy noise are not slender, and a small cloud has no large patch.
  const float least = tree.nodes[0].size() * kCellPixels < kSizes[1] ? 0 : kSizes[0];
  best = smallest(all, [&](const CloudPatch& patch) { return patch.points >= least && patch.is_surface(); });
  if (total(best, &CloudPatch::cells) < kEnoughCovered / 2 * tree.nodes[0].size()) best.clear();
  return best;
}

/// The same with the patches where the noise is wider than the spacing. No small node is a surface there, and a large
/// one is not slender, so they would be given the noise of a quieter place.
Patches with_fuzzy(const CellTree& tree, const CellGraph& graph, const Patches& all, Patches patches, float usual) {
  constexpr float kLarge = 800;
  constexpr float kSmall = 200;
  constexpr float kThickest = 10;  // Times the usual: a depth camera's noise at three times the range.
  constexpr int kOneIn = 5;
  // How many cells before each are in a small surface, and in one of `patches`.
  const auto covered_by = [&](const Patches& some) {
    std::vector<int> before(tree.cells.size(), 0);
    for (const CloudPatch& patch : some) std::fill_n(before.begin() + patch.first_cell + 1, patch.cells(), 1);
    std::partial_sum(before.begin(), before.end(), before.begin());
    return before;
  };
  const std::vector<int> small = covered_by(smallest(all, [&](const CloudPatch& patch) {
    return patch.points < kSmall && patch.is_surface() && !is_too_thin(graph, patch);
  }));
  const std::vector<int> taken = covered_by(patches);
  const Patches fuzzy = smallest(all, [&](const CloudPatch& patch) {
    return patch.points > kLarge && !is_too_thin(graph, patch) && patch.thickness < kThickest * usual &&
           taken[patch.end_cell] == taken[patch.first_cell] &&
           kOneIn * (small[patch.end_cell] - small[patch.first_cell]) < patch.cells();
  });
  patches.insert(patches.end(), fuzzy.begin(), fuzzy.end());
  std::ranges::sort(patches, {}, &CloudPatch::first_cell);
  return patches;
}

/// Gives each cell of a node the thickness of the patches round it, where they differ from `level` beyond chance.
void spread_level(const CellTree& tree, const CellTree::Node& node, std::span<const CloudPatch> patches, float level,
                  std::vector<float>& sigma) {
  // Fewer could all lie on some fine relief.
  constexpr std::size_t kFewestPatches = 10;
  constexpr std::size_t kFewestLarge = 3;
  constexpr double kLargeTogether = 4000;  // Points.
  // The logarithm of one patch's thickness varies by 0.2, and twice the error of a median is 2.5 times that.
  constexpr float kChance = 0.5F;
  if (patches.size() < kFewestPatches &&
      (patches.size() < kFewestLarge || total(patches, &CloudPatch::points) < kLargeTogether)) {
    std::fill(sigma.begin() + node.first_cell, sigma.begin() + node.end_cell, level);
    return;
  }
  const float own = median_thickness(patches);
  if (std::abs(std::log(own / level)) > kChance / std::sqrt(static_cast<float>(patches.size()))) level = own;
  const CellTree::Node& second = tree.nodes[node.children[1]];
  const auto firsts =
      std::ranges::lower_bound(patches, second.first_cell, {}, &CloudPatch::first_cell) - patches.begin();
  spread_level(tree, tree.nodes[node.children[0]], patches.first(firsts), level, sigma);
  spread_level(tree, second, patches.subspan(firsts), level, sigma);
}

/// The root mean square of the deviations that the user gave for a cell's points; 0 if there are none.
float given_noise(const CellTree& tree, int cell, std::span<const float> noise) {
  double squares = 0;
  int known = 0;
  each_lane(tree.usable[cell], [&](int lane) {
    const float value = noise[noise.size() == 1 ? 0 : tree.indices[cell][lane]];
    if (!(value >= 0 && std::isfinite(value))) return;
    squares += square(value / tree.placement.scale);
    ++known;
  });
  return known == 0 ? 0 : static_cast<float>(std::sqrt(squares / known));
}

}  // namespace

float rounding_step(const CellTree& tree, const CellGraph& graph) {
  constexpr int kCells = 16;
  constexpr float kCoarsest = 0.7F;  // Spacings. Points that are a step apart were taken on a grid.
  const std::vector<int> numbers = tree.smallest_nodes(kCells);
  if (numbers.empty()) return 0;
  const CellTree::Node& node = tree.nodes[numbers[numbers.size() / 2]];
  std::vector<Vec3> points;
  for (int cell = node.first_cell; cell < node.end_cell; ++cell)
    each_lane(tree.usable[cell], [&](int lane) { points.push_back(to_array(tree.cells[cell][lane].cast<double>())); });
  const robust::WorkingPoints sample(points);
  const auto step = static_cast<float>(robust::lattice_step(sample).value_or(0) * sample.placement.scale);
  return step < kCoarsest * graph.spacing[node.first_cell] ? step : 0;
}

std::vector<float> measure_noise(const CellTree& tree, const CellGraph& graph, const Patches& all,
                                 std::span<const float> noise, float step) {
  // What the working coordinates lose by rounding.
  constexpr float kOfCoordinate = 2 * std::numeric_limits<float>::epsilon();
  // A place that seems far quieter than the rest has one view, or one of the sensor's steps.
  constexpr float kQuietest = 0.5F;
  const Patches quiet = noise_patches(tree, graph, all);
  if (quiet.empty() && noise.empty()) return {};
  std::vector<float> sigma(tree.cells.size(), 1);
  const float usual = quiet.empty() ? 0 : median_thickness(quiet);
  const Patches patches = with_fuzzy(tree, graph, all, quiet, usual);
  spread_level(tree, tree.nodes[0], patches, usual, sigma);
  for (int cell = 0; cell < tree.nodes[0].size(); ++cell) {
    const float given = noise.empty() ? 0 : given_noise(tree, cell, noise);
    sigma[cell] = std::max({given > 0 ? given : std::max(sigma[cell], kQuietest * usual), graph.resolution(cell),
                            step / std::sqrt(12.0F), kOfCoordinate * tree.cells[cell][0].norm()});
  }
  return sigma;
}

}  // namespace rangeseg
