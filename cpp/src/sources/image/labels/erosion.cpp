#include "sources/image/labels/erosion.hpp"

#include <array>

namespace rangeseg {
namespace {

/// The pixels whose four neighbours are all set, given the masks of the cells to the left, right, above and below.
Mask inside(unsigned mask, const std::array<Mask, 4>& near) {
  constexpr unsigned kLastColumn = kCellSide - 1;
  constexpr unsigned kLastRow = kCellPixels - kCellSide;
  const unsigned left = (mask & ~kRightEdge) << 1U | (near[0] & kRightEdge) >> kLastColumn;
  const unsigned right = (mask & ~kLeftEdge) >> 1U | (near[1] & kLeftEdge) << kLastColumn;
  const unsigned up = mask << kCellSide | near[2] >> kLastRow;
  const unsigned down = mask >> kCellSide | near[3] << kLastRow;
  return static_cast<Mask>(left & right & up & down);
}

}  // namespace

std::vector<CellResidual> eroded(const Grid& grid, std::span<const CellResidual> members, int depth) {
  // Where each member's four neighbours stand among the members; past the end if they do not.
  const std::size_t size = members.size();
  const std::array<int, 4> sides = grid.lattice().sides();
  std::vector<std::array<int, 4>> places(size);
  for (int side = 0; side < 4; ++side) {
    for (std::size_t k = 0, other = 0; k < size; ++k) {
      const int cell = members[k].cell + sides[side];
      while (other + 1 < size && members[other].cell < cell) ++other;
      places[k][side] = static_cast<int>(members[other].cell == cell ? other : size);
    }
  }
  std::vector<Mask> masks(size + 1, 0);
  for (std::size_t k = 0; k < size; ++k) masks[k] = members[k].mask;
  for (int round = 0; round <= depth; ++round) {
    const std::vector<Mask> before = masks;
    for (std::size_t k = 0; k < size; ++k) {
      const auto& [left, right, up, down] = places[k];
      const Mask surrounded = inside(before[k], {before[left], before[right], before[up], before[down]});
      masks[k] = round == 0 ? before[k] | surrounded : before[k] & surrounded;
    }
  }
  std::vector<CellResidual> core;
  core.reserve(size);
  for (std::size_t k = 0; k < size; ++k) {
    if (const auto mask = static_cast<Mask>(masks[k] & members[k].mask); mask != 0)
      core.push_back({{members[k].cell, mask}});
  }
  return core;
}

}  // namespace rangeseg
