#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "curvature/gauge.hpp"

namespace rangeseg {

/// An image's points as planes of floats, in mean pitches from the gauge's centre, and which neighbours are joined.
///
/// NaN marks no return. A lone dropout is filled from its neighbours, so that it does not count as a hole.
struct LinkedGrid {
  /// The most floats in a vector.
  static constexpr int kLanes = 16;
  /// The empty border: enough rows for the jump test, and columns for a vector beyond it.
  static constexpr int kMarginRows = 3;
  static constexpr int kMarginColumns = kLanes + kMarginRows;

  LinkedGrid(const Image& image, std::span<const std::uint8_t> mask, int threads);

  [[nodiscard]] std::ptrdiff_t index(int row, int column) const {
    return (row + kMarginRows) * stride + column + kMarginColumns;
  }

  Gauge gauge;
  /// The length of 1.
  double unit = 1;
  /// The inverse of the median range; 0 for parallel rays.
  float per_range = 0;
  /// The ray to a point p is axis + per_range p. Its length is p's range over the median range.
  std::array<float, 3> axis = {};
  int rows;
  int columns;
  std::ptrdiff_t stride;
  std::array<std::vector<float>, 3> xyz;
  /// Along the ray, beyond the median range or the centre.
  std::vector<float> depth;
  /// CurvatureSampler::kRight and CurvatureSampler::kDown.
  std::vector<std::uint8_t> links;
  /// The (row, column) of the dropouts that were filled.
  std::vector<std::array<int, 2>> filled;
};

}  // namespace rangeseg
