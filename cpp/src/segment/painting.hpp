#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "segment/noise.hpp"
#include "segment/residuals.hpp"

namespace rangeseg {

/// A label image of the full size, and how many pixels have each label, from 0.
struct Painting {
  std::vector<std::int32_t> labels;
  std::vector<std::size_t> counts;
};

/// Gives the members of `faces[k]` the label k + 1, and fills in the pixels between the grid's samples.
[[nodiscard]] Painting paint(const Reader& reader, const Grid& grid, const Noise& noise,
                             std::span<const std::span<const Member>> faces, int threads);

}  // namespace rangeseg
