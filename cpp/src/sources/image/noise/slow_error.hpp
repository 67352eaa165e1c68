#pragma once

#include <optional>
#include <span>

#include "sources/image/noise/noise.hpp"

namespace rangeseg {

/// Spectrum::warp, from how far the largest flat areas stray from their planes. Nothing if there is no such area.
///
/// `blocks` holds the means of the smooth blocks of `side` x `side` samples, and `variance` the unit of the spectrum at
/// each.
[[nodiscard]] std::optional<double> measure_warp(const Grid& grid, const Summary& blocks, int side,
                                                 std::span<const float> variance, const Spectrum& spectrum);

}  // namespace rangeseg
