#pragma once

#include <vector>

#include "regions/junctions.hpp"

namespace rangeseg {

/// Regions of whole cells, and how they meet.
struct DominantRegions {
  std::vector<Region> regions;
  std::vector<Junction> junctions;
};

/// Grows, merges and tidies the regions of a grid. `owners` is left saying which holds each cell.
[[nodiscard]] DominantRegions find_dominant_regions(const TestLimits& tests, CellOwners& owners);

}  // namespace rangeseg
