#pragma once

#include <vector>

#include "regions/cell_owners.hpp"
#include "regions/test_limits.hpp"

namespace rangeseg {

/// Cuts in two each region that two surfaces explain clearly better than one.
///
/// Growth tests one cell at a time, so in heavy noise it can run over a gentle junction that the whole region shows.
/// Returns whether any was cut.
bool split_regions(const TestLimits& tests, CellOwners& owners, std::vector<Region>& regions);

}  // namespace rangeseg
