#pragma once

#include <optional>

#include "fit/moment_fitter.hpp"

namespace rangeseg::robust {

/// The linear fit of a surface of revolution about some line along `axis`; without `tapered`, of a cylinder.
[[nodiscard]] std::optional<Model> revolved(const MomentFitter& fitter, const Vector3& axis, bool tapered);

/// The best cylinder or cone, started from axes in all directions. Unlike MomentFitter::fit it needs no general
/// quadric, which a few points, two probed circles or a noisy short arc do not fix.
[[nodiscard]] std::optional<Model> fit_from_any_axis(const MomentFitter& fitter, Kind kind);

}  // namespace rangeseg::robust
