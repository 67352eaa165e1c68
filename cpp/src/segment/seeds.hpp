#pragma once

#include <vector>

#include "segment/judge.hpp"
#include "segment/territory.hpp"

namespace rangeseg {

/// Appends the regions that grow from patches of smooth cells: the widest and flattest patches first.
void grow_from_cells(const Judge& judge, Territory& territory, std::vector<Region>& regions);

/// Appends the regions that grow from parts of cells. These are faces too thin to hold a whole cell, and show only
/// once their neighbours' pixels are no longer open.
void grow_from_leftovers(const Judge& judge, Territory& territory, std::vector<Region>& regions);

}  // namespace rangeseg
