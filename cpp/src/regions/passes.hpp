#pragma once

// Passes over all the regions, for any source.

#include <vector>

#include "cells/face.hpp"
#include "regions/test_limits.hpp"

namespace rangeseg {

/// The same regions, each after change(tests, region) unless it is settled.
[[nodiscard]] Regions each(const TestLimits& tests, Regions regions, void (*change)(const TestLimits&, Region&));

/// Pixels may each pass and yet all lie to one side, as where a fillet begins. A face lets go of such pieces before it
/// is fitted again, or they would count as its unevenness and lead it further on.
void trim_and_reconsider(const TestLimits& tests, Region& face);

/// Merged, and then polished.
[[nodiscard]] Regions merged(const TestLimits& tests, Regions regions);

/// Each face as a region with the surface of the one that it is a part of, the largest first.
[[nodiscard]] Regions summed(const TestLimits& tests, const Regions& regions, std::vector<Face> faces);

}  // namespace rangeseg
