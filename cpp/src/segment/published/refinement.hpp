#pragma once

#include <span>
#include <vector>

#include "segment/published/patches.hpp"

namespace rangeseg {

/// The pixels of each dominant region, once its outliers and the sels on both sides of its boundary have gone point by
/// point to the nearest surface (Wang et al. 2002, Section 3.3).
[[nodiscard]] std::vector<std::vector<CellResidual>> refine_points(const Grid& grid, const PublishedMethod& method,
                                                                   std::span<const Cluster> regions);

}  // namespace rangeseg
