#pragma once

#include "regions/test_limits.hpp"
#include "sources/cloud/cloud_cells.hpp"

namespace rangeseg {

/// The same regions, the largest first, with no more surfaces or parameters than their points need when each may go to
/// a neighbour. A scrap that larger neighbours fit goes, and a fillet that took some of its planes is a cylinder again.
[[nodiscard]] Regions simplified(const TestLimits& tests, const CloudCells& cells, Regions regions);

}  // namespace rangeseg
