#pragma once

#include <span>

#include "robust/consensus.hpp"

namespace rangeseg::robust {

struct Choice {
  Problem problem;
  Consensus consensus;
};

/// The simplest of `kinds` that fits the points. Throws std::invalid_argument, naming the cause, if they fix none.
[[nodiscard]] Choice choose(const Points& points, Problem problem, std::span<const Kind> kinds);

}  // namespace rangeseg::robust
