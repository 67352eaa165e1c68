#pragma once

#include <optional>
#include <span>

#include "regions/test_limits.hpp"

namespace rangeseg {

/// The final fit of a face of a grown region, whose members are in the order of their cells: the kind chosen again,
/// then regression along the rays, with a covariance that allows for correlation and form error.
/// Nothing if the pixels do not make a surface; a face that `is_given` by the user is not screened for that.
[[nodiscard]] std::optional<Surface> estimate_surface(const TestLimits& tests, const Region& grown,
                                                      std::span<const CellResidual> members, bool is_given = false);

/// Improves a curved region's model by one step of regression. Its fit from moments is loose where the rays graze it.
void polish(const TestLimits& tests, Region& region);

}  // namespace rangeseg
