#pragma once

// Passes over all the regions, for any source.

#include <vector>

#include "cells/face.hpp"
#include "regions/test_limits.hpp"

namespace rangeseg {

/// The same regions, each after change(tests, region).
[[nodiscard]] Regions each(const TestLimits& tests, Regions regions, void (*change)(const TestLimits&, Region&));

/// Merged, and then polished.
[[nodiscard]] Regions merged(const TestLimits& tests, Regions regions);

/// Each face as a region with the surface of the one that it is a part of, the largest first.
[[nodiscard]] Regions summed(const TestLimits& tests, const Regions& regions, std::vector<Face> faces);

}  // namespace rangeseg
