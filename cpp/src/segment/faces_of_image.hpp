#pragma once

#include "regions/test_limits.hpp"
#include "sources/image/image_cells.hpp"

namespace rangeseg {

/// The regions of whole cells: the dominant regions of Wang et al. 2002.
[[nodiscard]] Regions find_dominant_regions(const TestLimits& tests, const ImageCells& cells);

/// The connected faces that those become once their borders are settled pixel by pixel, and the thin faces between
/// them. The members of each are in the order of their cells.
[[nodiscard]] Regions settle_faces(const TestLimits& tests, const ImageCells& cells, const Regions& dominant);

}  // namespace rangeseg
