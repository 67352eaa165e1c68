#pragma once

#include <span>

#include "sources/image/grid/grid.hpp"

namespace rangeseg {

/// Raises the variance of the cells in each area that is noisier all over than the law says, such as a dark surface.
/// An edge is only a cell or two wide and clutter is uneven, so neither raises anything.
void raise_to_local_level(const Grid& grid, std::span<float> variance);

}  // namespace rangeseg
