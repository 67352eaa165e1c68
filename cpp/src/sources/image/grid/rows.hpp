#pragma once

#include <cstdint>
#include <span>

#include "sources/image/grid/summary.hpp"

// Per-pixel conversions between an image's rows and a grid's tiles.

namespace rangeseg {

/// Values further than this factor from the typical one are no measurement, and their fourth powers would overflow.
inline constexpr float kWidestRange = 1e6F;

/// w = factor / depth for every `step`-th depth; NaN where there is no return. The step is a power of two.
void invert_depths(const std::uint16_t* depths, int step, double factor, std::span<float> w);
void invert_depths(const float* depths, int step, double factor, std::span<float> w);
void invert_depths(const double* depths, int step, double factor, std::span<float> w);

/// Turns points, held in x, y and z, into unit rays and inverse ranges. A missing point gets a zero ray.
void points_to_rays(float* x, float* y, float* z, std::span<float> w);

/// Copies four rows into tiles. `valid`, unless null, gets the pixels that are not NaN.
void cut_tiles(const Band::Rows& rows, std::span<Tile> tiles, Mask* valid);

}  // namespace rangeseg
