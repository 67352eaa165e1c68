#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "sources/cloud/cloud_noise.hpp"

namespace rangeseg {

/// A cloud that has at least one point, in cells, with the noise of each.
struct CloudSamples {
  CloudSamples(CellTree cell_tree, const Options& options)
      : tree(std::move(cell_tree)),
        graph(tree, options.threads),
        patches(find_patches(tree, options.threads)),
        step(rounding_step(tree, graph)),
        sigma(measure_noise(tree, graph, patches, options.noise, step)) {
    if (sigma.empty()) return;
    const Patches slender = smallest(patches, std::mem_fn(&CloudPatch::is_slender));
    has_sharp_cells = 2 * total(slender, [&](const CloudPatch& patch) { return is_sharp(patch.first_cell); }) >=
                      static_cast<double>(slender.size());
  }

  /// Whether a cell's points are so exact that one which fits two surfaces lies on the edge between them.
  [[nodiscard]] bool is_sharp(int cell) const {
    // A point then falls within the limits of a surface beside its own less than once in five.
    constexpr float kSpacingOverNoise = 40;
    return has_sharp_cells && graph.spacing[cell] > kSpacingOverNoise * sigma[cell];
  }

  /// What a point says for a surface by lying on it: the logarithm of the odds against that by chance, which are the
  /// radius of a cell to the width of the noise.
  [[nodiscard]] double evidence(int cell) const {
    constexpr double kCellRadius = 2.3;
    constexpr double kNoiseWidth = 6;
    const double odds = std::log(kCellRadius * graph.spacing[cell] / (kNoiseWidth * sigma[cell]));
    return is_sharp(cell) ? odds : std::min(odds, 1.0);
  }

  CellTree tree;
  CellGraph graph;
  std::vector<CloudPatch> patches;
  /// Of the rounding of the coordinates.
  float step;
  /// The deviation of each cell's points across their surface. Empty if they form none.
  std::vector<float> sigma;
  /// Not unless most patches are. The far cells of a scan only seem so, for want of patches to show their noise.
  bool has_sharp_cells = true;
};

}  // namespace rangeseg
