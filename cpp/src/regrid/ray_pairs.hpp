#pragma once

#include <vector>

#include "regrid/rays.hpp"

namespace rangeseg {

/// The vectors to two points whose rays are neighbours.
struct RayPair {
  Vector3 start;
  Vector3 end;
  /// Whether no other ray is nearer to the first. If not, it is the nearest in the lattice's other direction.
  bool is_nearest;
};

/// About a thousand pairs from all over a scan, from which its lattice is told. There must be at least 16 rays.
[[nodiscard]] std::vector<RayPair> sample_pairs(const ScanRays& rays);

/// Whether so many of the pairs lie on different layers that the points are no single view.
[[nodiscard]] bool lie_behind_one_another(const ScanRays& rays, const std::vector<RayPair>& pairs);

}  // namespace rangeseg
