#pragma once

#include <span>
#include <vector>

#include "segment/junctions.hpp"

namespace rangeseg {

/// Frees the cells of each small, narrow region that is only the edge between its larger neighbours.
void dissolve_slivers(const Judge& judge, std::span<const Contact> contacts, Territory& territory,
                      std::vector<Region>& regions);

}  // namespace rangeseg
