#pragma once

#include <array>
#include <span>

#include "sources/image/grid/grid.hpp"

namespace rangeseg {

/// ErrorModel::lines, from the cubic pattern across a cell's four rows, or columns. No quadric has much of it, and
/// noise averages out of it along the lines, but their offsets stay.
[[nodiscard]] std::array<double, 2> measure_line_offsets(const Grid& grid, std::span<const float> variance);

}  // namespace rangeseg
