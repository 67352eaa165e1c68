#pragma once

#include <array>
#include <cstdint>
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

/// Distances between pixels are counted in fifths of a pixel, so that a diagonal step is 7. They stop at kFar.
inline constexpr int kPerPixel = 5;
inline constexpr std::uint8_t kFar = 240;

/// Lowers each value to the least sum of another and its distance from that one: a chamfer distance transform.
void spread_distances(Raster<std::uint8_t>& distances);

/// A Gaussian filter, with zeros beyond the border. `deviation` is in pixels.
void blur(Raster<float>& values, double deviation);

/// Sets the connected pixels that have the value of `start` to 0, and lists them. Pixels that share a side are
/// connected; with `diagonal`, so are those that share a corner. The mask's border must be 0.
void take_piece(Raster<std::uint8_t>& mask, Pixel start, bool diagonal, std::vector<Pixel>& piece);

}  // namespace rangeseg
