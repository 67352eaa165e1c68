#pragma once

#include <span>

#include "segment/published/patches.hpp"

namespace rangeseg {

/// Fig. 7 of Wang et al. 2002, with T_d read from it unless the method gives one.
[[nodiscard]] DistanceHistogram distance_histogram(const Sels& sels, std::span<const PatchSeed> seeds, int threads);

}  // namespace rangeseg
