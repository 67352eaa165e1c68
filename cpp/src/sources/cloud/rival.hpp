#pragma once

#include <cmath>
#include <vector>

#include "cells/float_model.hpp"
#include "cells/tile.hpp"
#include "regions/test_limits.hpp"

namespace rangeseg {

using Costs = Eigen::Array<float, kCellPixels, 1>;

inline Eigen::Map<Costs> lanes(Tile& tile) { return Costs::Map(tile.values.data()); }

/// A region as its points see it. Variances are in units of the cells'.
struct Rival {
  Rival(const TestLimits& tests, const Region& region)
      : source(&region.model),
        model(region.model),
        stray(static_cast<float>(tests.stray(region))),
        variance(static_cast<float>(tests.errors().total()) + stray),
        limit(static_cast<float>(square(tests.thresholds().deviations)) * variance),
        log_size(static_cast<float>(std::log(region.pixels))) {}

  const Model* source;
  FloatModel model;
  float stray;
  /// Of a point about the surface, and the largest square that it may have.
  float variance;
  float limit;
  float log_size;
};

inline std::vector<Rival> rivals_of(const TestLimits& tests, const Regions& regions) {
  std::vector<Rival> rivals;
  rivals.reserve(regions.size());
  for (const Region& region : regions) rivals.emplace_back(tests, region);
  return rivals;
}

}  // namespace rangeseg
