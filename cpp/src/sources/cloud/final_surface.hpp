#pragma once

#include <optional>
#include <vector>

#include "regions/test_limits.hpp"
#include "sources/cloud/cloud_cells.hpp"
#include "sources/cloud/shares.hpp"

namespace rangeseg {

/// The limits for the final fit. Views that disagree move a face as a whole, and how much is judged from the steps that
/// they leave within the large faces.
[[nodiscard]] TestLimits final_limits(const TestLimits& tests, const Regions& faces, std::span<const Reason> reasons);

/// The surface of one of the faces, of its own kind or one that this contains. `shares` are those of the faces.
///
/// Near a neighbour's surface the noise decided which points a face got, which would bias it. So the fit leaves out the
/// points whose feet lie there: a choice that their noise has no part in.
[[nodiscard]] std::optional<Surface> final_surface(const TestLimits& tests, const CloudCells& cells,
                                                   const Regions& faces, const std::vector<Shares>& shares, int number);

}  // namespace rangeseg
