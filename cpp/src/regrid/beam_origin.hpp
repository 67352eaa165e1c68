#pragma once

#include "regrid/chart.hpp"

namespace rangeseg {

/// Fits where a lidar's beams leave, with the tilt of its pole, so that neighbours along a ring get one elevation. The
/// same spherical chart, if that gains little.
[[nodiscard]] RayChart with_beam_origin(const RayChart& chart, const std::vector<RayPair>& pairs);

}  // namespace rangeseg
