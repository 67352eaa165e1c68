#pragma once

#include <span>
#include <vector>

#include "sources/cloud/cell_tree.hpp"

namespace rangeseg {

/// Which cells of a tree lie side by side.
struct CellGraph {
  static constexpr int kDegree = 8;
  /// So many cells make one task.
  static constexpr int kChunk = 256;

  CellGraph(const CellTree& tree, int threads);

  /// The least noise that sums in single precision resolve. Exact points are taken to have it.
  [[nodiscard]] float resolution(int cell) const {
    constexpr float kOfSpacing = 2e-4F;
    return kOfSpacing * spacing[cell];
  }

  /// kDegree for each cell: the nearest in each direction, then the tree's empty cell.
  std::vector<int> links;
  /// The distance between the points round each cell, if they were a square grid.
  std::vector<float> spacing;
};

}  // namespace rangeseg
