#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/pages.hpp"
#include "cells/marks.hpp"
#include "regions/test_limits.hpp"

namespace rangeseg {

/// Which region holds each cell while regions grow.
struct CellOwners {
  explicit CellOwners(std::span<const Mask> points) : open(points) {
    refill(owner, points.size(), kNobody);
    make_room(cost, points.size());
  }

  /// Gives a region's cells to it. Its members must hold their residuals.
  void claim(const TestLimits& tests, const Region& region, int number);
  /// Drops from a region the members that it no longer holds, and refits it. Returns whether there were any.
  bool keep_own(const TestLimits& tests, Region& region, int number) const;

  /// Whether a region that fits a cell at a cost may take it.
  [[nodiscard]] bool yields(int cell, float at_cost) const { return owner[cell] == kNobody || at_cost < cost[cell]; }

  /// The points of each cell that are on offer.
  std::span<const Mask> open;
  std::vector<int> owner;
  /// How badly the owner fits the cell. A region that fits it better may take it.
  std::vector<float> cost;
};

/// What a growing region asked of CellOwners::yields, and was told. The same answers give the same region.
struct Request {
  int cell;
  float cost;
  bool was_granted;
};

/// Grows one region at a time, cell by cell. It changes nothing but that region.
class Grower {
 public:
  Grower(const TestLimits& tests, const CellOwners& owners)
      : tests_(tests), owners_(owners), marks_(tests.cells().size()) {}

  /// Grows a seed as its own kind, and as another kind if that one takes it clearly further. Nothing if the seed does
  /// not fit its model.
  [[nodiscard]] std::optional<Region> grow(Region seed);

  /// Takes every connected cell that fits, refitting on the way. The cells of region `own` count as free.
  void spread(Region& region, int own = kNobody);

  /// Where to note its requests, if anywhere.
  std::vector<Request>* requests = nullptr;

 private:
  /// A cell next to a region, with the mean residual of the member beside it.
  struct Candidate {
    int cell;
    float beside;
  };

  /// Drops the members that do not fit the model. Returns whether enough are left.
  bool prune(Region& region) const;
  /// Adds the cells beside some members to the frontier, unless they were visited.
  void look_round(std::span<const CellResidual> members);
  [[nodiscard]] bool may_take(const CellResidual& member, int own) const;
  void try_frontier(Region& region, const CellLimits& limits, int own);

  const TestLimits& tests_;
  const CellOwners& owners_;
  Marks marks_;
  std::vector<Candidate> frontier_;
  std::vector<Candidate> wave_;
  std::vector<Candidate> doubtful_;
  std::vector<CellResidual> tested_;
};

}  // namespace rangeseg
