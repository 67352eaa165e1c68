#pragma once

#include <span>
#include <vector>

#include "sources/cloud/cell_graph.hpp"
#include "sources/cloud/patches.hpp"

namespace rangeseg {

/// The step to which the coordinates were rounded; 0 if there is none to see.
[[nodiscard]] float rounding_step(const CellTree& tree, const CellGraph& graph);

/// The deviation of each cell's points across their surface: as given by the user, or else the thickness of the
/// patches round it. It is at least that of rounding to `step`.
///
/// A few neighbours say nothing of the noise: they may be one scan line, one view, or a ball inside the noise. So it is
/// read from patches of the size at which their thickness stops growing. Empty if there are none: the points
/// are scattered.
[[nodiscard]] std::vector<float> measure_noise(const CellTree& tree, const CellGraph& graph,
                                               const std::vector<CloudPatch>& all, std::span<const float> noise,
                                               float step);

}  // namespace rangeseg
