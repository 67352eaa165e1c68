#pragma once

#include <cstddef>

#include "sources/image/grid/reader.hpp"
#include "sources/image/kernels/probe.hpp"

namespace rangeseg {

/// The sum of the squared distances from a surface, along its normal, of `length` pixels of a row from `first` on. The
/// row may be read a vector past them.
[[nodiscard]] double squared_distances(const Grid& grid, const Probe& probe, const Row& row, std::size_t first,
                                       std::size_t length);

}  // namespace rangeseg
