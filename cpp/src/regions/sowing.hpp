#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "cells/seeds.hpp"
#include "regions/grower.hpp"

namespace rangeseg {

/// Grows a region from each seed in turn, over the cells that earlier ones have left or fit worse.
///
/// Each step depends on the last. So spare threads first rehearse the seeds of one part of the input each, and a step
/// is then taken from there if all that it depended on is the same. That never changes a result.
class Sowing {
 public:
  Sowing(const TestLimits& tests, CellOwners& owners)
      : tests_(tests), owners_(owners), grower_(tests, owners), free_(owners.open.begin(), owners.open.end()) {}

  void sow(const SeedRound& round);

  /// Each one's number is its place here.
  Regions regions;

 private:
  /// Flat seeds go first, since a curved one may lie across a junction.
  enum class Pass : std::uint8_t { flat, curved };

  struct Step {
    /// Whether the seed waits for the next pass.
    bool is_deferred = false;
    std::optional<Region> region;
    /// What it depended on, if it was rehearsed.
    std::vector<CellResidual> patch;
    std::vector<Request> requests;
  };
  /// By the seed's cell and the pass.
  using Rehearsal = std::map<std::pair<int, Pass>, Step>;

  /// A rehearsal from where another stands, on a copy of its owners.
  Sowing(const Sowing& other, CellOwners& owners)
      : tests_(other.tests_), owners_(owners), grower_(tests_, owners), free_(other.free_), is_rehearsal_(true) {}

  [[nodiscard]] Rehearsal rehearse(const SeedRound& round, std::span<const int> seeds) const;
  /// Calls step_at(cell, pass) for each seed that is still free, with its pieces in `patch_`, and commits what that
  /// returns.
  template <class StepAt>
  void run(const SeedRound& round, std::span<const int> seeds, const StepAt& step_at);
  [[nodiscard]] Step step_from_patch(Pass pass);
  [[nodiscard]] bool still_holds(const Step& step) const;

  const TestLimits& tests_;
  CellOwners& owners_;
  Grower grower_;
  /// The points of each cell that no region has taken and no seed has tried.
  std::vector<Mask> free_;
  std::vector<CellResidual> patch_;
  int claimed_ = 0;
  bool is_rehearsal_ = false;
};

}  // namespace rangeseg
