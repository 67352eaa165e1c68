#pragma once

#include "regions/test_limits.hpp"
#include "sources/cloud/cloud_cells.hpp"

namespace rangeseg {

/// The regions of whole cells.
[[nodiscard]] Regions find_dominant_regions(const TestLimits& tests, const CloudCells& cells);

/// The connected faces that those become once their borders are settled point by point, and the narrow faces between
/// them. The members of each are in the order of their cells.
[[nodiscard]] Regions settle_faces(const TestLimits& tests, const CloudCells& cells, const Options& options,
                                   const Regions& dominant);

}  // namespace rangeseg
