#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "rangeseg/image.hpp"

namespace rangeseg {

struct CurvatureOptions {
  /// The radius of the neighbourhood that is fitted, as a length. By default it follows the noise.
  std::optional<double> scale = {};
  /// Row-major; zero leaves a pixel out. Empty keeps them all.
  std::span<const std::uint8_t> mask = {};
  /// 0 uses all available.
  int threads = 0;
};

/// Row-major maps, NaN where too little surface shows round a pixel.
struct CurvatureMap {
  /// The principal curvatures in 1 / length: k1 >= k2, positive where convex toward the sensor.
  std::vector<float> k1;
  std::vector<float> k2;
  /// The surface area that each pixel covers.
  std::vector<float> area;
  /// The radius that was used. One chosen from the noise holds at the median range, and is in proportion elsewhere.
  double scale = 0;
};

/// Principal curvatures from the first and second fundamental forms of the surface r(column, row).
///
/// The derivatives come from a weighted quadratic fit, along rows and then along columns. A fit stops at a jump or a
/// hole and is one-sided there, so it is exact for a quadratic up to the rim. Time grows in proportion to the scale.
[[nodiscard]] CurvatureMap curvature(const Image& image, const CurvatureOptions& options = {});

}  // namespace rangeseg
