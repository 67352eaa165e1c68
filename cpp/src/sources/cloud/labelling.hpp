#pragma once

#include "regions/test_limits.hpp"
#include "sources/cloud/cloud_cells.hpp"
#include "sources/cloud/shares.hpp"

namespace rangeseg {

/// Gives each point at a border to the region nearby that fits it best and that its neighbours belong to.
[[nodiscard]] std::vector<Shares> label_points(const TestLimits& tests, const CloudCells& cells,
                                               const Regions& regions);

}  // namespace rangeseg
