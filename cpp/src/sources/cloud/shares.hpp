#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "regions/region.hpp"

namespace rangeseg {

/// The regions that hold the points of one cell.
struct Shares {
  /// More faces than this seldom meet in one cell.
  static constexpr int kMost = 5;

  void add(int region, Mask mask) {
    if (mask == 0 || size == kMost) return;
    regions[size] = region;
    masks[size++] = mask;
  }
  [[nodiscard]] Mask held_by(int region) const {
    for (int k = 0; k < size; ++k) {
      if (regions[k] == region) return masks[k];
    }
    return 0;
  }
  [[nodiscard]] Mask held() const {
    Mask all = 0;
    for (int k = 0; k < size; ++k) all |= masks[k];
    return all;
  }

  std::array<int, kMost> regions;
  std::array<Mask, kMost> masks;
  /// The points that more than one of them fits.
  Mask contested = 0;
  std::int16_t size = 0;
};

[[nodiscard]] inline std::vector<Shares> shares_of(const CellSource& cells, const Regions& regions) {
  std::vector<Shares> shares(cells.size());
  for (int number = 0; number < std::ssize(regions); ++number) {
    for (const CellResidual& member : regions[number].members) shares[member.cell].add(number, member.mask);
  }
  return shares;
}

/// A few distinct numbers, in the order in which they came.
class FewRegions {
 public:
  static constexpr std::size_t kMost = 12;

  void add(int region) {
    if (size_ < kMost && std::find(begin(), end(), region) == end()) regions_[size_++] = region;
  }
  [[nodiscard]] const int* begin() const { return regions_.data(); }
  [[nodiscard]] const int* end() const { return regions_.data() + size_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] int operator[](std::size_t k) const { return regions_[k]; }

 private:
  std::array<int, kMost> regions_;
  std::size_t size_ = 0;
};

/// The regions in a cell and in its neighbours.
[[nodiscard]] inline FewRegions regions_round(const CellSource& cells, const std::vector<Shares>& shares, int cell) {
  FewRegions found;
  const auto add = [&](int place) {
    for (int k = 0; k < shares[place].size; ++k) found.add(shares[place].regions[k]);
  };
  add(cell);
  for (const int other : cells.neighbours(cell)) add(other);
  return found;
}

}  // namespace rangeseg
