#pragma once

#include <vector>

#include "regions/junctions.hpp"

namespace rangeseg {

/// Merges neighbours that are one surface, the most reliable first. A region that is absorbed is left with no members.
/// Returns the number that each region now goes by.
std::vector<int> merge_regions(const TestLimits& tests, std::span<const Contact> contacts,
                               std::vector<Region>& regions);

}  // namespace rangeseg
