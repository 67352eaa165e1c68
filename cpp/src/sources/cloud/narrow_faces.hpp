#pragma once

#include "regions/test_limits.hpp"
#include "sources/cloud/cloud_cells.hpp"

namespace rangeseg {

/// Whether some pieces are enough points for a face of a kind: as many as the user asks for, and more than chance puts
/// on one surface.
[[nodiscard]] bool is_enough(const CloudSamples& samples, const Options& options, std::span<const CellResidual> members,
                             Kind kind);

/// The regions that grow point by point where `regions` leave some: faces that are narrower than a patch, and the sides
/// of thin walls. `tests` and `cells` have the grain of points. `fresh` are the points that it has yet to start from,
/// and it keeps them for the next call.
[[nodiscard]] Regions grow_narrow_faces(const TestLimits& tests, const CloudCells& cells, const Options& options,
                                        const Regions& regions, std::span<Mask> fresh);

}  // namespace rangeseg
