#pragma once

#include <functional>
#include <vector>

#include "sources/cloud/cell_tree.hpp"

namespace rangeseg {

/// A node of the tree that may be a piece of surface: it is wider than it is thick.
struct CloudPatch {
  /// The least width over thickness of any patch, and of one that is sure to be no part of a volume.
  static constexpr float kStoutest = 3;
  static constexpr float kStout = 4.5F;

  int first_cell;
  int end_cell;
  float points;
  /// The deviation of its points from a quadric, which may be both sides of a wall or of an edge.
  float thickness;
  /// Their deviation along the narrower of its two sides.
  float width;
  /// Of the quadric, and of their plane, which a second sheet may tilt.
  Eigen::Vector3f normal;
  Eigen::Vector3f plane_normal;
  /// Whether a plane fits it nearly as well.
  bool is_flat = true;
  /// Whether its points scatter about that plane as noise does.
  bool is_noisy = false;

  [[nodiscard]] int cells() const { return end_cell - first_cell; }
  [[nodiscard]] bool is_surface() const { return width > kStout * thickness; }
  /// Whether it is wide enough for its thickness that a lidar's lines, and a depth camera's views, are mixed in it.
  [[nodiscard]] bool is_slender() const {
    constexpr float kSlender = 12;
    return width > kSlender * thickness;
  }
};

using Patches = std::vector<CloudPatch>;

template <class Measure>
double total(std::span<const CloudPatch> patches, const Measure& measure) {
  double sum = 0;
  for (const CloudPatch& patch : patches) sum += std::invoke(measure, patch);
  return sum;
}

/// Those of all sizes, each after those within it.
[[nodiscard]] Patches find_patches(const CellTree& tree, int threads);

/// The patches that pass a test and hold no other that does, in the order of their cells.
template <class Test>
[[nodiscard]] Patches smallest(const Patches& patches, const Test& passes) {
  Patches found;
  for (const CloudPatch& patch : patches) {
    if ((found.empty() || found.back().end_cell <= patch.first_cell) && passes(patch)) found.push_back(patch);
  }
  return found;
}

}  // namespace rangeseg
