#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cells/tile.hpp"
#include "rangeseg/cloud.hpp"
#include "shapes/conversion.hpp"

namespace rangeseg {

/// Up to 16 neighbouring points of a cloud. The first point stands in the lanes that are left.
struct Cell {
  Tile x, y, z;

  [[nodiscard]] Eigen::Vector3f operator[](int lane) const { return {x.values[lane], y.values[lane], z.values[lane]}; }
};

/// The distinct points of a cloud in working coordinates, cut in halves until each part is one cell.
///
/// That takes no search for neighbours, and every node is a compact patch whose cells follow one another.
struct CellTree {
  /// Stray points are peeled off into cells of fewer than this.
  static constexpr int kFewestPoints = 6;

  struct Node {
    Eigen::AlignedBox3f box;
    /// Both come after it. A leaf has none, and holds one cell.
    std::array<int, 2> children = {};
    int first_cell = 0;
    int end_cell = 0;

    [[nodiscard]] bool is_leaf() const { return children[0] == 0; }
    [[nodiscard]] int size() const { return end_cell - first_cell; }
  };

  /// Leaves out the points that are no return, that `mask` excludes, or that are too far off to be measurements.
  CellTree(const Cloud& cloud, std::span<const std::uint8_t> mask, int threads);

  /// The smallest nodes that have at least so many cells.
  [[nodiscard]] std::vector<int> smallest_nodes(int size) const;
  /// The cell at a place, or near it.
  [[nodiscard]] int cell_at(const Vector3& place) const;

  /// The root first. Empty if there are no points.
  std::vector<Node> nodes;
  /// Nodes that hold all the cells between them, each few enough for one task.
  std::vector<int> branches;
  /// The last cell is empty, and in no node.
  std::vector<Cell> cells;
  std::vector<Mask> usable;
  /// Where each point of a cell stands in the cloud.
  std::vector<std::array<std::uint32_t, kCellPixels>> indices;
  /// Each point that repeats another, and that other.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> repeats;
  Placement placement;
};

}  // namespace rangeseg
