#pragma once

#include <array>
#include <cstdint>
#include <limits>

namespace rangeseg {

/// A cell is 4 x 4 pixels: one AVX-512 vector or two of AVX2. Larger cells would miss faces of 200 pixels.
inline constexpr int kCellSide = 4;
inline constexpr int kCellPixels = kCellSide * kCellSide;

/// One value for each pixel of a cell, row by row.
struct alignas(64) Tile {
  std::array<float, kCellPixels> values;
};

/// The value of a pixel with no return.
inline constexpr float kNothing = std::numeric_limits<float>::quiet_NaN();

/// One bit for each pixel of a cell, the first pixel lowest.
using Mask = std::uint16_t;

inline constexpr Mask kWholeCell = 0xFFFF;
inline constexpr Mask kLeftEdge = 0x1111;
inline constexpr Mask kRightEdge = 0x8888;
inline constexpr Mask kTopEdge = 0x000F;
inline constexpr Mask kBottomEdge = 0xF000;

/// The number of pixels. std::popcount is a library call on baseline x86-64.
constexpr int count(Mask mask) {
  unsigned bits = mask - ((mask >> 1U) & 0x5555U);
  bits = (bits & 0x3333U) + ((bits >> 2U) & 0x3333U);
  bits = (bits + (bits >> 4U)) & 0x0F0FU;
  return static_cast<int>((bits + (bits >> 8U)) & 0x1FU);
}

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

/// The sides of a cell, in the order of Lattice::sides.
inline constexpr std::array<Mask, 4> kEdges = {kLeftEdge, kRightEdge, kTopEdge, kBottomEdge};

/// Some of the pixels of one cell.
struct Piece {
  int cell;
  Mask mask;
};

}  // namespace rangeseg
