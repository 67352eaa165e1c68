#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "segment/residuals.hpp"

namespace rangeseg {

/// A label image of the image's full size, in which the members of `faces[k]` have label k + 1.
[[nodiscard]] std::vector<std::int32_t> paint_labels(const Image& image, std::span<const std::uint8_t> mask,
                                                     const Grid& grid, std::span<const std::span<const Member>> faces);

}  // namespace rangeseg
