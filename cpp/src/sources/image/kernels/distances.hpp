#pragma once

#include <cstddef>
#include <span>

#include "sources/image/kernels/probe.hpp"
#include "sources/image/labels/infill.hpp"

namespace rangeseg {

/// Adds to each label's sum the squared distances of its runs from its surface. The row's first pixel has the index
/// `first`, and it may be read a vector past its end.
void add_squared_distances(const Grid& grid, std::span<const Probe> probes, const Row& row, std::size_t first,
                           std::span<const LabelRun> runs, std::span<double> sums);

}  // namespace rangeseg
