#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "align/level.hpp"

// Voting with pairs of oriented points, after Drost et al. 2010. A distance and three angles describe a pair in any
// pose. A pair of the scene that matches a pair of a model says which model sample its first point is, and the spin
// about that sample's normal.

namespace rangeseg::align {

struct Pair {
  float distance;
  /// The bins of the chord's angles with the two normals, and of the twist between those, as one number.
  std::uint16_t angles;
  /// Of the second point about the first one's normal, in 256ths of a turn.
  std::uint8_t spin;
};

/// A sample of the scene, and its pairs with those within some reach. Like pairs count once, or planes would swamp the
/// vote.
struct Reference {
  const Sample* sample = nullptr;
  std::vector<Pair> pairs;
};

[[nodiscard]] Reference reference_at(const Sample& sample, const Level& scene, float reach);

/// How many of a model's samples, in their order, are first points, and how many pairs each has at most.
struct TableSize {
  int firsts;
  int pairs;
};

/// A model's pairs, by their description.
class PairTable {
 public:
  /// The level must outlive the table.
  PairTable(const Level& model, float reach, const TableSize& size);

  /// The pose of the model with the most votes. `votes` is scratch space.
  [[nodiscard]] std::optional<Rigid> vote(const Reference& reference, std::vector<std::uint16_t>& votes) const;

 private:
  [[nodiscard]] int key_of(const Pair& pair) const;

  std::span<const Sample> firsts_;
  float per_length_;
  int distances_;
  std::vector<std::uint32_t> starts_;
  /// Of each description: the weight of its votes. Rare ones say more.
  std::vector<std::uint8_t> weights_;
  /// The first sample's index times 32, plus the spin in 32nds of a turn.
  std::vector<std::uint16_t> entries_;
};

}  // namespace rangeseg::align
