#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "align/samples.hpp"

namespace rangeseg::align {

/// Finds the nearest sample that is within a fixed reach and faces roughly the same way, in one look-up.
///
/// Each cube of twice the reach lists every sample that can be within reach of it, in 16-bit coordinates that are
/// compared eight at a time. Distances are therefore rounded to a 32nd of the reach.
class Nearby {
 public:
  Nearby(std::span<const Sample> samples, float reach);

  /// The sample's index, or -1.
  [[nodiscard]] int nearest(const Vector3f& place, const Vector3f& normal) const;

 private:
  static constexpr int kLanes = 8;
  struct Block {
    /// The place, then the normal. An unused lane has no normal, and so faces no way.
    std::array<std::array<std::int8_t, kLanes>, 6> values = {};
    std::array<int, kLanes> samples = {};
  };

  Voxels cubes_;
  std::vector<int> starts_;
  std::vector<Block> blocks_;
};

}  // namespace rangeseg::align
