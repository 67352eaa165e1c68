#pragma once

#include <array>
#include <bit>

#include "cells/piece.hpp"

namespace rangeseg {

/// One value for each point of a cell; in an image, row by row.
struct alignas(64) Tile {
  std::array<float, kCellPixels> values;
};

/// Calls visit(lane) for each point of a mask.
template <class Visit>
void each_lane(Mask mask, const Visit& visit) {
  for (unsigned left = mask; left != 0; left &= left - 1) visit(std::countr_zero(left));
}

}  // namespace rangeseg
