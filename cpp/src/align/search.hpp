#pragma once

#include <functional>
#include <span>
#include <vector>

#include "align/body.hpp"

namespace rangeseg::align {

struct Hypothesis {
  /// Its place among the bodies.
  int body;
  Rigid pose;
  /// The share of the body's exposed samples that agree with the scene, less a penalty for those in empty space.
  float support;
};

/// How much to try.
struct Effort {
  /// The samples of the scene that vote, for each body.
  int references;
  /// The poses that are refined, and those that are returned.
  int refined;
  int kept;
  /// How many of those may put one body in one place. A round object has any number of equal poses.
  int kept_in_place;
};

/// Whether a sample of the scene may vote.
using Voters = std::function<bool(const Sample&)>;

inline bool everyone(const Sample& /*sample*/) { return true; }

/// Distinct poses of the bodies in a scene, refined at the spacing that votes. Best first.
[[nodiscard]] std::vector<Hypothesis> search(std::span<const Body* const> bodies, const Pyramid& scene,
                                             const Voters& may_vote, const Effort& effort,
                                             std::span<const Hypothesis> tried, int threads);

}  // namespace rangeseg::align
