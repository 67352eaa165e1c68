#include "sources/cloud/components.hpp"

#include <algorithm>

#include "base/groups.hpp"

namespace rangeseg {
namespace {

bool are_near(const CloudCells& cells, const Piece& a, const Piece& b, float reach) {
  Tile nearness = {};
  add_nearness(cells.tree().cells[a.cell], cells.tree().cells[b.cell], b.mask, reach, nearness);
  bool is_near = false;
  each_lane(a.mask, [&](int lane) { is_near |= nearness.values[lane] > 0; });
  return is_near;
}

/// Whether a ball holds a point of a cell, or of its neighbours, that is not the region's.
bool holds_stranger(const CloudCells& cells, const std::vector<Shares>& shares, int region, int cell,
                    const Eigen::Vector3f& center, float squared_radius) {
  const auto holds = [&](int place) {
    bool found = false;
    each_lane(cells.facts.usable[place] & ~shares[place].held_by(region),
              [&](int lane) { found |= (cells.tree().cells[place][lane] - center).squaredNorm() < squared_radius; });
    return found;
  };
  return holds(cell) || std::ranges::any_of(cells.neighbours(cell), holds);
}

/// Whether two pieces of a region are connected.
bool touch(const CloudCells& cells, const std::vector<Shares>& shares, int region, const Piece& a, const Piece& b) {
  // Noise gives the points of a narrow neck to the faces beside it.
  constexpr float kReach = 5;
  constexpr float kReachIfSharp = 3.5F;
  const float spacing = std::max(cells.samples().graph.spacing[a.cell], cells.samples().graph.spacing[b.cell]);
  if (!cells.samples().is_sharp(a.cell)) return are_near(cells, a, b, kReach * spacing);
  // Sharp points resolve the narrowest groove, which parts two faces of one surface.
  bool is_linked = false;
  each_lane(a.mask, [&](int i) {
    each_lane(b.mask, [&](int j) {
      const Eigen::Vector3f p = cells.tree().cells[a.cell][i];
      const Eigen::Vector3f q = cells.tree().cells[b.cell][j];
      const float squared = (p - q).squaredNorm();
      is_linked = is_linked || (squared < square(kReachIfSharp * spacing) &&
                                !holds_stranger(cells, shares, region, a.cell, (p + q) / 2, squared / 4));
    });
  });
  return is_linked;
}

}  // namespace

std::vector<Face> find_faces(const CloudCells& cells, const std::vector<Shares>& shares) {
  // The shares of all cells, numbered in turn.
  std::vector<int> first(shares.size() + 1, 0);
  for (std::size_t cell = 0; cell < shares.size(); ++cell) first[cell + 1] = first[cell] + shares[cell].size;
  DisjointSets sets(first.back());
  for (int cell = 0; cell < cells.size(); ++cell) {
    const Shares& own = shares[cell];
    for (int k = 0; k < own.size; ++k) {
      for (const int other : cells.neighbours(cell)) {
        const Shares& theirs = shares[other];
        for (int j = 0; j < theirs.size; ++j) {
          if (theirs.regions[j] != own.regions[k]) continue;
          const int a = sets.find(first[cell] + k);
          const int b = sets.find(first[other] + j);
          // Where no other face comes between two cells, their link is enough, even from one scan line to the next.
          const bool is_alone = own.size == 1 && theirs.size == 1;
          if (a != b &&
              (is_alone || touch(cells, shares, own.regions[k], {cell, own.masks[k]}, {other, theirs.masks[j]})))
            sets.unite(a, b);
        }
      }
    }
  }
  std::vector<Face> faces;
  std::vector<int> face_of(first.back(), kNobody);
  for (int cell = 0; cell < cells.size(); ++cell) {
    for (int k = 0; k < shares[cell].size; ++k) {
      int& number = face_of[sets.find(first[cell] + k)];
      if (number == kNobody) {
        number = static_cast<int>(faces.size());
        faces.push_back({shares[cell].regions[k], 0, {}});
      }
      faces[number].members.push_back({{cell, shares[cell].masks[k]}});
      faces[number].pixels += count(shares[cell].masks[k]);
    }
  }
  return faces;
}

}  // namespace rangeseg
