#pragma once

#include "regions/test_limits.hpp"
#include "sources/cloud/cloud_cells.hpp"

namespace rangeseg {

/// The same faces, each with its positive side toward the cloud's normals, or else its sensor, or else open space.
[[nodiscard]] Regions facing_outward(const Cloud& cloud, const CloudCells& cells, Regions faces, int threads);

/// Whether a face lies along its rays, as does the fan of one scan line, or the points that mix the sides of a jump.
[[nodiscard]] bool is_seen_edge_on(const Cloud& cloud, const CloudCells& cells, const Region& face);

}  // namespace rangeseg
