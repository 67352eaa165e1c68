#pragma once

#include <algorithm>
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

/// Which region holds each pixel of a zone: some whole rows of cells, from `first` up to `end`. Most cells go whole to
/// one region, and the others are shared.
class Claims {
 public:
  /// More regions than this seldom meet in one cell.
  static constexpr int kMostInCell = 4;

  struct Shared {
    explicit Shared(int own_cell) : cell(own_cell) {}

    /// Takes the claim's pixels from the others. If the cell is full, the smallest claim gives way.
    void add(const Claim& claim) {
      for (Claim& other : claims) other.won &= ~claim.won;
      const auto held = [](const Claim& other) { return count(other.won); };
      (size < kMostInCell ? claims[size++] : *std::ranges::min_element(claims, {}, held)) = claim;
    }

    int cell;
    int size = 0;
    std::array<Claim, kMostInCell> claims = {};
  };

  Claims(const Grid& grid, int first_cell, int end_cell)
      : first(first_cell), end(end_cell), valid_(grid.valid), holder_(end - first, kNobody) {}

  [[nodiscard]] bool covers(int cell) const { return static_cast<std::size_t>(cell - first) < holder_.size(); }
  /// Before any cell is shared: gives each whole to the region_at(cell) that it returns, which may be kNobody.
  template <class RegionAt>
  void give_whole(const RegionAt& region_at) {
    for (int k = 0, from = first, size = end - first; k < size; ++k) holder_[k] = region_at(from + k);
  }
  /// Whether a region has a claim on a cell, or any holds it whole.
  [[nodiscard]] bool is_closed_to(int region, int cell) const {
    const int holder = holder_[cell - first];
    return holder >= 0 ||
           (holder != kNobody && std::ranges::count(shared[kNobody - 1 - holder].claims, region, &Claim::region) > 0);
  }
  /// Whether one region holds every valid pixel of a cell.
  [[nodiscard]] bool is_whole(int cell) const { return holder_[cell - first] >= 0; }
  /// Where a cell that is not whole stands in `shared`. It is added if it is new.
  int share(int cell) {
    int& holder = holder_[cell - first];
    if (holder == kNobody) {
      holder = kNobody - 1 - static_cast<int>(shared.size());
      shared.emplace_back(cell);
    }
    return kNobody - 1 - holder;
  }

  /// Calls visit(claim) for each region that holds pixels of a cell.
  template <class Visit>
  void each_claim(int cell, const Visit& visit) const {
    if (const int holder = holder_[cell - first]; holder >= 0) {
      visit(Claim{holder, valid_[cell], valid_[cell]});
    } else if (holder != kNobody) {
      const Shared& some = shared[kNobody - 1 - holder];
      for (const Claim& claim : std::span(some.claims).first(some.size)) {
        if (claim.won != 0) visit(claim);
      }
    }
  }

  int first;
  int end;
  std::vector<Shared> shared;

 private:
  std::span<const Mask> valid_;
  /// The region of a whole cell. Below kNobody, it says where the cell stands in `shared`.
  std::vector<int> holder_;
};

}  // namespace rangeseg
