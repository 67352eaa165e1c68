#pragma once

#include "regions/test_limits.hpp"

namespace rangeseg {

/// Merges neighbours that are one surface, the largest pairs first.
[[nodiscard]] Regions merge_regions(const TestLimits& tests, Regions regions);

}  // namespace rangeseg
