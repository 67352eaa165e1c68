#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/linear.hpp"

namespace rangeseg {

struct Pixel {
  int row;
  int column;

  bool operator==(const Pixel&) const = default;
  Pixel operator+(const Pixel& step) const { return {row + step.row, column + step.column}; }
};

/// Right, down, left, up: the way along a pixel's top, right, bottom and left side that keeps the pixel on the right.
inline constexpr std::array<Pixel, 4> kSteps = {{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

template <class T>
using Raster = Eigen::Array<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

template <class Array>
[[nodiscard]] decltype(auto) at(Array& raster, Pixel p) {
  return raster(p.row, p.column);
}

/// The kernels take whole vectors, so the rows of their rasters are a multiple of this many samples long.
inline constexpr int kBlock = 32;

[[nodiscard]] constexpr int whole_blocks(int columns) { return (columns + kBlock - 1) / kBlock * kBlock; }

/// Distances between pixels are counted in fifths of a pixel, so that a diagonal step is 7. They stop at kFar.
inline constexpr int kPerPixel = 5;
inline constexpr std::uint8_t kFar = 240;

/// Lowers each value to the least sum of another and its distance from that one: a chamfer distance transform. It is
/// exact up to 15 pixels, but that the end of each row counts as next to the start of the following one.
void spread_distances(Raster<std::uint8_t>& distances);

/// A Gaussian filter, with zeros beyond the border. `deviation` is in pixels, and at most 1.5. Rows may be half blocks.
void blur(Raster<float>& values, double deviation);

/// Sets `columns` to those at which a row's value differs from the one before, and then the row's length.
void find_changes(std::span<const std::uint8_t> row, std::vector<int>& columns);
void find_changes(std::span<const std::int32_t> row, std::vector<int>& columns);

}  // namespace rangeseg
