#pragma once

#include <span>

#include "sources/image/grid/grid.hpp"

namespace rangeseg {

/// Where most cells are rough, takes out of their usable pixels each that lies in line with no pair of opposite
/// neighbours, and summarizes them again. Returns whether that made most of them smooth.
///
/// A few spikes need none of this: clean cells then seed the regions, whose own test drops them.
bool leave_out_spikes(Grid& grid, std::span<const float> variance);

}  // namespace rangeseg
