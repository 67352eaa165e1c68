#pragma once

#include "sources/cloud/cell_graph.hpp"
#include "sources/cloud/patches.hpp"

namespace rangeseg {

/// The thickest that a sharp patch is, in spacings.
inline constexpr float kSharp = 1.0F / 60;

[[nodiscard]] inline bool is_sharp(const CellGraph& graph, const CloudPatch& patch) {
  return patch.thickness < kSharp * graph.spacing[patch.first_cell];
}

/// The sharp patches, if a good share is. Then the others are thicker for
/// their shape, as among the few points of a finely made part. In the order of their cells.
[[nodiscard]] Patches find_sharp_patches(const CellTree& tree, const CellGraph& graph, const Patches& all);

}  // namespace rangeseg
