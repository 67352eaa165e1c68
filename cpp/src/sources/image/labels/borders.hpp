#pragma once

#include <array>
#include <vector>

#include "regions/cell_owners.hpp"
#include "regions/junctions.hpp"
#include "regions/test_limits.hpp"

namespace rangeseg {

/// A region's hold on the pixels of a cell.
struct Claim {
  int region = kNobody;
  Mask won = 0;
  /// The pixels that it would take if no other region did.
  Mask fitting = 0;
};

/// Point-level refinement: inner cells go whole to their region, and the pixels of the others to the surface that fits
/// best.
class Borders {
 public:
  /// More regions than this seldom meet in one cell.
  static constexpr int kClaims = 4;

  void reset(const Grid& grid);
  /// Lets the regions from `first` on, which hold `owners`, claim their pixels.
  void claim(const TestLimits& tests, CellOwners& owners, const std::vector<Region>& regions, std::size_t first);

  /// Gives a region pixels that no other holds, with no contest.
  void grant(const Piece& piece, int region);
  /// Shares out the pixels that both regions of a junction fit by the side of it that they lie on.
  void divide(const Grid& grid, std::span<const Junction> junctions, const std::vector<Region>& regions);

  /// Calls visit(claim) for each region that holds pixels of a cell.
  template <class Visit>
  void each_claim(int cell, const Visit& visit) const {
    if (const Claim& inner = inner_[cell]; inner.region >= 0) {
      visit(inner);
    } else if (inner.region != kNobody) {
      for (const Claim& claim : claims_[contest_of(inner)]) {
        if (claim.won != 0) visit(claim);
      }
    }
  }

  /// The pixels of each cell that no region holds.
  [[nodiscard]] std::vector<Mask> leftovers(const Grid& grid) const;
  /// The pairs of regions that both fit some pixel.
  [[nodiscard]] std::vector<Contact> overlaps() const;

 private:
  /// A cell for a region to bid on, with what the member that led there knows of the residuals, in w.
  struct Visit {
    int cell;
    float offset;
    float tolerance;
    int depth;
  };

  /// A contested cell's region number is below kNobody, and says which contest it is.
  static int contest_of(const Claim& inner) { return kNobody - 1 - inner.region; }
  void flood(const TestLimits& tests, CellOwners& owners, const Region& region, int number, std::vector<Visit>& visits);
  Bid offer(const TestLimits& tests, const Probe& probe, int number, const Visit& visit);

  std::vector<Claim> inner_;
  std::vector<Contest> contests_;
  std::vector<std::array<Claim, kClaims>> claims_;
  std::vector<int> contested_;
};

}  // namespace rangeseg
