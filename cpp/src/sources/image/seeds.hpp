#pragma once

#include <vector>

#include "regions/cell_owners.hpp"
#include "regions/test_limits.hpp"

namespace rangeseg {

/// Appends the regions that grow from patches of smooth cells: the widest and flattest patches first.
void grow_from_cells(const TestLimits& tests, CellOwners& owners, std::vector<Region>& regions);

/// Appends the regions that grow from parts of cells. These are faces too thin to hold a whole cell, and show only
/// once their neighbours' pixels are no longer open.
void grow_from_leftovers(const TestLimits& tests, CellOwners& owners, std::vector<Region>& regions);

}  // namespace rangeseg
