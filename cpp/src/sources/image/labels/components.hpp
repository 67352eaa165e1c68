#pragma once

#include <vector>

#include "cells/face.hpp"
#include "sources/image/labels/claims.hpp"

namespace rangeseg {

/// Splits the claims into connected faces. A speck, of under `min_pixels`, goes to a face beside it that fits it, or to
/// none.
[[nodiscard]] std::vector<Face> find_faces(const Grid& grid, std::span<const Claims> zones, double min_pixels,
                                           int threads);

}  // namespace rangeseg
