#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "rangeseg/image.hpp"

namespace rangeseg {

/// How finely and how well an image measures, at its median range.
struct Gauge {
  /// The median sideways step between columns, and between rows. Zero if too few pixels have neighbours.
  std::array<double, 2> pitch = {};
  /// The standard deviation along the rays.
  double noise = 0;
  /// The noise grows as this power of the range: 0, 1 or 2.
  int noise_power = 0;
  /// The most by which noise makes a step along the rays differ from its neighbours. Heavy tails widen it.
  double jitter = 0;
  /// The median range; 0 for parallel rays.
  double range = 0;
  /// A point amid the others.
  Vec3 center = {};

  [[nodiscard]] double mean_pitch() const { return std::sqrt(pitch[0]) * std::sqrt(pitch[1]); }
};

/// Measures a few thousand pixels, spread over the image. `mask` is empty or has one value a pixel.
[[nodiscard]] Gauge gauge(const Image& image, std::span<const std::uint8_t> mask);

}  // namespace rangeseg
