#pragma once

#include <memory>
#include <span>
#include <vector>

#include "cells/piece.hpp"

namespace rangeseg {

/// A place to start a region from. The least uncertain is tried first.
struct Seed {
  double uncertainty;
  int cell;
};

/// Patches of one size. `free` holds the points of each cell that no region has taken and no seed has tried.
class SeedRound {
 public:
  virtual ~SeedRound() = default;

  [[nodiscard]] virtual std::vector<Seed> find(std::span<const Mask> free, int threads) const = 0;
  /// Appends the pieces of the seed at `cell` to `patch`. Returns false if too few are still free.
  virtual bool gather(int cell, std::span<const Mask> free, std::vector<CellResidual>& patch) const = 0;
};

using SeedRounds = std::vector<std::unique_ptr<const SeedRound>>;

}  // namespace rangeseg
