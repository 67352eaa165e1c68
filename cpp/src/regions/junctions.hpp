#pragma once

#include <vector>

#include "cells/junction.hpp"
#include "regions/test_limits.hpp"

namespace rangeseg {

/// Where two exact surfaces touch without crossing, both fit a wide band of points and the noise would decide between
/// them. The surfaces themselves say far better where one ends. In the order of their regions' numbers.
[[nodiscard]] std::vector<Junction> find_junctions(const TestLimits& tests, const Regions& regions);

}  // namespace rangeseg
