#pragma once

#include <vector>

#include "segment/junctions.hpp"

namespace rangeseg {

/// Regions of whole cells, and how they meet.
struct DominantRegions {
  std::vector<Region> regions;
  std::vector<Junction> junctions;
};

/// Grows, merges and tidies the regions of a grid. `territory` is left saying which holds each cell.
[[nodiscard]] DominantRegions find_dominant_regions(const Judge& judge, Territory& territory);

}  // namespace rangeseg
