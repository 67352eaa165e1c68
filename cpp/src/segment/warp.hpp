#pragma once

#include <span>

#include "segment/noise.hpp"

namespace rangeseg {

/// Spectrum::warp, from how far the largest flat areas stray from their planes.
///
/// `blocks` holds the means of the smooth 16 x 16 blocks, and `variance` the unit of the spectrum at each.
[[nodiscard]] double measure_warp(const Grid& grid, const Summary& blocks, std::span<const float> variance,
                                  const Spectrum& spectrum);

}  // namespace rangeseg
