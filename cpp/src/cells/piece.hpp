#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace rangeseg {

/// A cell is 16 neighbouring points: one AVX-512 vector or two of AVX2. Larger cells would miss faces of 200 points.
inline constexpr int kCellPixels = 16;

/// One bit for each point of a cell, the first point lowest.
using Mask = std::uint16_t;
inline constexpr Mask kWholeCell = 0xFFFF;

inline constexpr auto kBitsOfByte = [] {
  std::array<std::uint8_t, 256> bits = {};
  for (unsigned byte = 0; byte < bits.size(); ++byte) bits[byte] = static_cast<std::uint8_t>(std::popcount(byte));
  return bits;
}();

/// The number of points. std::popcount is a library call on baseline x86-64.
constexpr int count(Mask mask) { return kBitsOfByte[mask & 0xFFU] + kBitsOfByte[mask >> 8U]; }

/// Some of the points of one cell.
struct Piece {
  int cell;
  Mask mask;
};

/// A piece with its residuals from some surface, in units of its cell's noise.
struct CellResidual : Piece {
  float mean = 0;
  /// The sum of squares about the mean.
  float scatter = 0;

  [[nodiscard]] float sum_of_squares() const { return static_cast<float>(count(mask)) * mean * mean + scatter; }
};

/// In place of a region's number.
inline constexpr int kNobody = -1;

[[nodiscard]] inline int pixels_of(std::span<const CellResidual> members) {
  int pixels = 0;
  for (const CellResidual& member : members) pixels += count(member.mask);
  return pixels;
}

/// More cells than this hardly improve a fit, or a test, that only has to guide the segmentation.
inline constexpr std::size_t kEnoughCells = 80;

/// Every how many of so many items to read, to get between `enough` and twice as many.
[[nodiscard]] inline int stride_for(std::size_t items, std::size_t enough) {
  return static_cast<int>(std::max<std::size_t>(1, items / enough));
}

/// Which of the `stride` items from `first` on stands for them all. Always the first would fall in step with the rows
/// of a strip, and see only one column of it.
template <class Item>
[[nodiscard]] const Item& representative(std::span<const Item> items, std::size_t first, int stride) {
  if (stride == 1) return items[first];
  constexpr std::uint32_t kGolden = 0x9E3779B9;  // 2^32 over the golden ratio, whose multiples spread most evenly.
  const std::uint64_t choices = std::min<std::size_t>(stride, items.size() - first);
  const std::uint32_t fraction = static_cast<std::uint32_t>(first) / stride * kGolden;
  return items[first + (fraction * choices >> 32U)];
}

/// About `enough` of the items, evenly spread; all of them if they are under twice as many.
template <class Item>
[[nodiscard]] std::vector<Item> sample_of(const std::vector<Item>& items, std::size_t enough) {
  const int stride = stride_for(items.size(), enough);
  if (stride == 1) return items;
  std::vector<Item> some;
  some.reserve(items.size() / stride + 1);
  for (std::size_t k = 0; k < items.size(); k += stride) some.push_back(representative<Item>(items, k, stride));
  return some;
}

}  // namespace rangeseg
