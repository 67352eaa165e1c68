#pragma once

#include <optional>
#include <vector>

#include "regions/test_limits.hpp"
#include "sources/cloud/cloud_cells.hpp"
#include "sources/cloud/shares.hpp"

namespace rangeseg {

/// A surface through a point that has no label, and the points round it that lie on it.
struct Guess {
  /// How many those are, less the parameters that they had to fix.
  float support;
  Piece center;
  Model model;
  std::vector<CellResidual> pieces;
};

/// The best surface through a free point, from minimal samples of the points round it: a plane, or a surface
/// that shares an axis or a direction with a region nearby. Three points fix each of those.
[[nodiscard]] std::optional<Guess> guess_at(const TestLimits& tests, const CloudCells& cells, const Regions& regions,
                                            const std::vector<Shares>& shares, const Piece& center);

}  // namespace rangeseg
