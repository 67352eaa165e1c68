#pragma once

#include "regrid/chart.hpp"

namespace rangeseg {

struct VotedChart {
  RayChart chart;
  /// How well the rays line up in it: the mean of -log of the angle by which a pair misses its line.
  double vote;
};

/// The least vote of a lattice. Pairs that point at random get 1.24.
inline constexpr double kLeastLatticeVote = 1.45;
/// This takes a third of the pairs to be exact, which two merged scans do not reach.
inline constexpr double kSureLatticeVote = 3;

/// The chart that suits a scan best, whichever way its sensor was turned. There must be pairs.
///
/// A camera's rows and columns are great circles through its x and y axes. A scanner's columns are great circles
/// through its pole, and its rows are rings round it. Two pairs propose such an axis, and all pairs vote on it.
[[nodiscard]] VotedChart find_chart(const ScanRays& rays, const std::vector<RayPair>& pairs);

}  // namespace rangeseg
