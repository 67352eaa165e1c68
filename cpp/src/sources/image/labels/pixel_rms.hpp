#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shapes/model.hpp"
#include "sources/image/grid/grid.hpp"

namespace rangeseg {

/// For each model, the root mean square distance from it of the pixels that carry its label, which is its place plus 1.
/// This is for a grid that holds only some of the pixels.
[[nodiscard]] std::vector<double> pixel_rms(const Reader& reader, const Grid& grid, std::span<const Model> models,
                                            std::span<const std::int32_t> labels, int threads);

}  // namespace rangeseg
