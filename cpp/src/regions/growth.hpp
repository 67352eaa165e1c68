#pragma once

#include <optional>
#include <vector>

#include "regions/cell_owners.hpp"
#include "regions/test_limits.hpp"

namespace rangeseg {

/// Grows regions cell by cell.
class Grower {
 public:
  Grower(const TestLimits& tests, CellOwners& owners) : tests_(tests), owners_(owners) {}

  /// Grows a seed as the simplest kind that suits it, and as another kind if that one takes it clearly further.
  /// Nothing if no kind fits the seed. The owners is left as it was.
  [[nodiscard]] std::optional<Region> grow(Region seed);

  /// Gives a region's cells to it.
  void claim(const Region& region, int number);

  /// Lets each region from `first` on go of the cells that others took, choose its kind again, and spread if it
  /// changed.
  void settle(std::vector<Region>& regions, int first);

 private:
  /// A cell next to a region, with the mean residual of the member beside it.
  struct Candidate {
    int cell;
    float beside;
  };

  /// Drops the members that do not fit the model. Returns whether enough are left.
  bool prune(Region& region) const;
  /// Takes every connected cell that fits, refitting on the way. The cells of region `own` count as free.
  void spread(Region& region, int own = kNobody);
  void look_round(const CellResidual& member);
  void try_frontier(Region& region, const Limits& limits, int own);
  [[nodiscard]] bool supersedes(const Region& challenger, const Region& holder) const;
  [[nodiscard]] float cost(float mean, float scatter) const;

  const TestLimits& tests_;
  CellOwners& owners_;
  std::vector<Candidate> frontier_;
  std::vector<Candidate> wave_;
  std::vector<Candidate> doubtful_;
  std::vector<CellResidual> tested_;
};

}  // namespace rangeseg
