#pragma once

#include <array>
#include <vector>

#include "align/returns.hpp"

namespace rangeseg::align {

/// A pose that brings three or more spheres of one scan onto those of another.
struct TargetFit {
  Rigid pose;
  /// Of a small (turn, shift) about the target's anchor.
  Matrix<6> covariance;
  std::vector<std::array<int, 2>> labels;
  /// Of the distances between the centers.
  double rms;
  /// Of the matched spheres, in the source.
  Ball ball;
  /// How far the centers may miss each other.
  float tolerance;
};

/// Every way to match the most spheres. They need not show the same side to both scans.
[[nodiscard]] std::vector<TargetFit> fit_targets(const Returns& source, const Returns& target);

}  // namespace rangeseg::align
