#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "cells/tile.hpp"

namespace rangeseg {

/// An image's cell is a square.
inline constexpr int kCellSide = 4;
static_assert(kCellSide * kCellSide == kCellPixels);

/// The value of a pixel with no return.
inline constexpr float kNothing = std::numeric_limits<float>::quiet_NaN();

inline constexpr Mask kLeftEdge = 0x1111;
inline constexpr Mask kRightEdge = 0x8888;
inline constexpr Mask kTopEdge = 0x000F;
inline constexpr Mask kBottomEdge = 0xF000;

/// A mask with the four neighbours of each of its pixels.
constexpr Mask dilated(Mask mask) {
  return static_cast<Mask>(mask | (mask << kCellSide) | (mask >> kCellSide) | ((mask & ~kRightEdge) << 1) |
                           ((mask & ~kLeftEdge) >> 1));
}

/// The part of `within` that is connected to `start`.
constexpr Mask flooded(Mask start, Mask within) {
  for (Mask last = 0; start != last;) {
    last = start;
    start = dilated(start) & within;
  }
  return start;
}

/// The part of a mask that is connected to its first pixel.
constexpr Mask first_part(Mask mask) {
  // Euler's number counts parts less holes. Only a hole of one pixel leaves room for a second part.
  const bool is_pierced = (~mask & mask << 1 & mask >> 1 & mask << kCellSide & mask >> kCellSide) != 0;
  const Mask across = mask & (mask >> 1) & ~kRightEdge;
  const int euler = count(mask) - count(across) - count(mask & mask >> kCellSide) + count(across & across >> kCellSide);
  return euler == 1 && !is_pierced ? mask : flooded(mask & -mask, mask);
}

/// The sides of a cell, in the order of Lattice::sides.
inline constexpr std::array<Mask, 4> kEdges = {kLeftEdge, kRightEdge, kTopEdge, kBottomEdge};

}  // namespace rangeseg
