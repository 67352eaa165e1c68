#pragma once

#include <span>
#include <vector>

#include "fit/optimal_distance.hpp"
#include "segment/published/patches.hpp"

namespace rangeseg {

/// Grows one seed after another into the dominant regions, taking their sels (Wang et al. 2002, Section 3.2).
[[nodiscard]] std::vector<Cluster> grow_dominant_regions(Sels& sels, std::span<const PatchSeed> seeds,
                                                         const HomogeneityTest& test);

}  // namespace rangeseg
