#pragma once

#include <span>

#include "robust/consensus.hpp"

namespace rangeseg::robust {

struct Choice {
  Problem problem;
  Consensus consensus;
};

/// Some of the points, on which to choose. Every surface through a tight knot of points would seem to hold them all, so
/// near repeats count once, and a crowd that is no surface itself is left out.
[[nodiscard]] Points sample_of(const Points& points, const Problem& problem, std::span<const Kind> kinds);

/// The simplest of `kinds` that fits the points. Throws std::invalid_argument, naming the cause, if they fix none.
[[nodiscard]] Choice choose(const Points& points, const Problem& problem, std::span<const Kind> kinds);

}  // namespace rangeseg::robust
