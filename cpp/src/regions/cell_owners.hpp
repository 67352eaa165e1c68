#pragma once

#include <vector>

#include "regions/region.hpp"

namespace rangeseg {

inline constexpr int kNobody = -1;

/// Which region holds each cell.
struct CellOwners {
  /// Frees every cell, and offers `pixels` of each to the regions that follow.
  void reset(const std::vector<Mask>& pixels) {
    open = pixels;
    owner.assign(pixels.size(), kNobody);
    cost.resize(pixels.size());
    visit.assign(pixels.size(), 0);
    visits = 0;
  }

  /// Drops from a region the members that it no longer holds. Returns whether there were any.
  bool keep_own(Region& region, int number) const {
    return std::erase_if(region.members, [&](const CellResidual& member) { return owner[member.cell] != number; }) > 0;
  }

  std::vector<Mask> open;
  std::vector<int> owner;
  /// How badly the owner fits the cell. A region that fits it clearly better may take it.
  std::vector<float> cost;
  /// The number of the last walk that came by, so that a walk needs no marks of its own to clear.
  std::vector<int> visit;
  int visits = 0;
};

}  // namespace rangeseg
