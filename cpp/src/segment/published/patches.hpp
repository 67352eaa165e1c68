#pragma once

#include <optional>
#include <span>
#include <vector>

#include "rangeseg/merge_queue.hpp"
#include "segment/published/primitive.hpp"

namespace rangeseg {

/// Sels and their estimate: a seed patch, or the region that grows from it.
struct Cluster {
  std::vector<CellResidual> members;
  Primitive primitive;
};

/// The plane or quadric of some ordinary sels, by the planarity test.
[[nodiscard]] std::optional<Primitive> fit_sels(const Sels& sels, std::span<const CellResidual> members);

/// The free sels of the 3 x 3 round a cell, fitted. Nothing unless six or more hang together and fix a surface.
[[nodiscard]] std::optional<Cluster> patch_at(const Sels& sels, int cell);

/// Every patch: its measure of uncertainty, its middle cell and its number of sels.
struct PatchSeed {
  double uncertainty;
  int cell;
  int size;
};
[[nodiscard]] std::vector<PatchSeed> find_seeds(const Sels& sels, int threads);

/// Hands out the seed patches, the least uncertain first (Wang et al. 2002, Section 3.2.2).
class SeedQueue {
 public:
  SeedQueue(const Sels& sels, std::span<const PatchSeed> seeds);

  /// A patch that has lost sels to a region is estimated again, and waits its new turn.
  [[nodiscard]] std::optional<Cluster> next();

 private:
  const Sels& sels_;
  /// An entry names a patch by its middle cell and its number of sels.
  MergeQueue queue_;
};

}  // namespace rangeseg
