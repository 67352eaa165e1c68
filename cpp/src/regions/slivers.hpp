#pragma once

#include <span>
#include <vector>

#include "regions/junctions.hpp"

namespace rangeseg {

/// Frees the cells of each small, narrow region that is only the edge between its larger neighbours.
void dissolve_slivers(const TestLimits& tests, std::span<const Contact> contacts, CellOwners& owners,
                      std::vector<Region>& regions);

}  // namespace rangeseg
