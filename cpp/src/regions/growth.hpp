#pragma once

#include <span>

#include "cells/seeds.hpp"
#include "regions/test_limits.hpp"

namespace rangeseg {

/// The regions that grow from the seeds of each round in turn, over the `open` points of each cell. No two share a
/// cell. Each has its kind and its unevenness.
[[nodiscard]] Regions grow_regions(const TestLimits& tests, std::span<const Mask> open, const SeedRounds& rounds);

}  // namespace rangeseg
