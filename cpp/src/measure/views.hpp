#pragma once

// What pictures of a scene need for each pixel.

#include <cstdint>
#include <span>
#include <vector>

#include "rangeseg/image.hpp"
#include "rangeseg/surface.hpp"

namespace rangeseg {

/// How far each pixel's point lies from the sensor: its z in a depth image, and against parallel rays its height. NaN
/// where there is no return.
[[nodiscard]] std::vector<double> depths(const Image& image);

/// The cosine between each pixel's ray and the normal of its surface; 1 where it has none.
[[nodiscard]] std::vector<float> incidences(const Image& image, std::span<const std::int32_t> labels,
                                            std::span<const Surface> surfaces);

/// The normal of each point's surface under it; zero where it has none.
[[nodiscard]] std::vector<Vec3> normals(std::span<const Vec3> points, std::span<const std::int32_t> labels,
                                        std::span<const Surface> surfaces);

}  // namespace rangeseg
