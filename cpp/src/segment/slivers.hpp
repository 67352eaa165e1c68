#pragma once

#include <span>
#include <vector>

#include "segment/junctions.hpp"

namespace rangeseg {

/// Frees the cells of each small region that is only the rounded edge between its larger neighbours, as a sensor that
/// blurs makes them.
void dissolve_slivers(const Judge& judge, std::span<const Contact> contacts, Territory& territory,
                      std::vector<Region>& regions);

}  // namespace rangeseg
