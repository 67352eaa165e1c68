#pragma once

#include <array>
#include <vector>

#include "sources/image/grid/grid.hpp"

namespace rangeseg {

/// A region's hold on the pixels of a cell.
struct Claim {
  int region = kNobody;
  Mask won = 0;
  /// The pixels that it would take if no other region did.
  Mask fitting = 0;
};

/// Which region holds each pixel. Most cells go whole to one region, and the others are shared.
class Claims {
 public:
  /// More regions than this seldom meet in one cell.
  static constexpr int kMostInCell = 4;

  struct Shared {
    int cell;
    std::array<Claim, kMostInCell> claims = {};

    /// Takes the claim's pixels from the others. If the cell is full, the smallest claim gives way.
    void add(const Claim& claim) {
      for (Claim& other : claims) other.won &= ~claim.won;
      *std::ranges::min_element(claims, {}, [](const Claim& c) { return c.region == kNobody ? -1 : count(c.won); }) =
          claim;
    }
  };

  explicit Claims(const Grid& grid) : valid_(grid.valid), holder_(grid.valid.size(), kNobody) {}

  /// Whether one region holds every valid pixel of a cell.
  [[nodiscard]] bool is_whole(int cell) const { return holder_[cell] >= 0; }
  void give_whole(int cell, int region) { holder_[cell] = region; }
  /// Where a cell that is not whole stands in `shared`. It is added if it is new.
  std::size_t share(int cell) {
    if (holder_[cell] == kNobody) {
      holder_[cell] = kNobody - 1 - static_cast<int>(shared.size());
      shared.push_back({cell});
    }
    return kNobody - 1 - holder_[cell];
  }

  /// Calls visit(claim) for each region that holds pixels of a cell.
  template <class Visit>
  void each_claim(int cell, const Visit& visit) const {
    if (const int holder = holder_[cell]; holder >= 0) {
      visit(Claim{holder, valid_[cell], valid_[cell]});
    } else if (holder != kNobody) {
      for (const Claim& claim : shared[kNobody - 1 - holder].claims) {
        if (claim.won != 0) visit(claim);
      }
    }
  }

  std::vector<Shared> shared;

 private:
  std::span<const Mask> valid_;
  /// The region of a whole cell. Below kNobody, it says where the cell stands in `shared`.
  std::vector<int> holder_;
};

}  // namespace rangeseg
