#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rangeseg/published.hpp"
#include "sources/image/grid/grid.hpp"

namespace rangeseg {

/// The spikes and edge pixels of each cell: those whose 5 x 5 window is far from planar, and those at a depth jump
/// (Wang et al. 2002, Section 3.1).
[[nodiscard]] std::vector<Mask> find_outliers(const Grid& grid, const PublishedMethod& method, int threads);

/// The same as an image of the full size: 1 where a pixel's sample is an outlier.
[[nodiscard]] std::vector<std::uint8_t> outlier_map(const Image& image, const Grid& grid,
                                                    std::span<const Mask> outliers);

/// Eq. 13: the variance of points about their best plane. Exact or rounded points show none, so it has a floor.
[[nodiscard]] double variance_off_plane(const Grid& grid, const Matrix<3>& scatter);

}  // namespace rangeseg
