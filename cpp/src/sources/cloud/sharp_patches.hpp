#pragma once

#include "sources/cloud/cell_graph.hpp"
#include "sources/cloud/patches.hpp"

namespace rangeseg {

/// The patches that are far thinner than their points are apart, if a good share is. Then the others are thicker for
/// their shape, as among the few points of a finely made part. In the order of their cells.
[[nodiscard]] Patches find_sharp_patches(const CellTree& tree, const CellGraph& graph, const Patches& all);

}  // namespace rangeseg
