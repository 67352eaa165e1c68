#pragma once

#include <optional>
#include <span>

#include "regions/test_limits.hpp"

namespace rangeseg {

/// A warped sensor bends a plane by this much: the root mean square turn of its normal, in radians.
inline constexpr double kFlatTurning = 0.1;

/// The simplest allowed kind, up to `most`, that suits a region, fitted. Nothing if none can be fitted.
[[nodiscard]] std::optional<Model> choose_kind(const TestLimits& tests, const Region& region,
                                               Kind most = Kind::quadric);
/// The same for a region that may yet grow, so that a slight curve may be the start of a large one.
[[nodiscard]] std::optional<Model> propose_kind(const TestLimits& tests, const Region& region);

/// A curved model, or the simpler one that the region's `inner` pixels call for: its border may run on to the next
/// face.
[[nodiscard]] Model simplified(const TestLimits& tests, const Region& region, const Model& model,
                               std::vector<CellResidual> inner);

/// Gives a region the simplest kind that suits both it and its inner cells. `owner` says which region holds each cell.
void reconsider(const TestLimits& tests, Region& region, std::span<const int> owner);

/// The region's own kind, fitted again.
[[nodiscard]] std::optional<Model> refit(const TestLimits& tests, const Region& region);

}  // namespace rangeseg
