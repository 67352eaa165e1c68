#pragma once

#include <span>
#include <vector>

#include "sources/image/grid/grid.hpp"

namespace rangeseg {

/// The pixels of a face that lie more than `depth` pixels inside it. Lone dropouts and spikes are not its border.
/// The members must be in the order of their cells, and so is the result.
[[nodiscard]] std::vector<CellResidual> eroded(const Grid& grid, std::span<const CellResidual> members, int depth);

}  // namespace rangeseg
