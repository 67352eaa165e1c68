#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "align/samples.hpp"
#include "align/sight.hpp"
#include "rangeseg/align.hpp"

namespace rangeseg::align {

/// A scan's points, with normals and noise.
struct Oriented {
  Samples samples;
  /// Each sample's place in Returns::points.
  std::vector<int> sources;
  /// Every `step`th row and column was taken.
  int step = 1;
  /// The usual distance between neighbours.
  float pitch = 0;
  Averaging averaging;
};

/// What a Scan holds.
struct Returns {
  static constexpr int kMasked = -1;

  Vector3 anchor = Vector3::Zero();
  /// Row-major; NaN for no return. A very large image is thinned by `step`.
  std::vector<Vector3f> points;
  /// Of each point: its label, 0 for none, or kMasked.
  std::vector<int> faces;
  int rows = 0;
  int columns = 0;
  int step = 1;
  /// The rows and columns of the input.
  std::array<int, 2> full_size = {};
  std::vector<Surface> surfaces;
  NoiseModel noise;
  std::shared_ptr<const Sight> sight;

  /// At most about `most` of the points, leaving out the faces that are longer than `longest`.
  [[nodiscard]] Oriented oriented(int most, int threads, float longest = std::numeric_limits<float>::infinity()) const;
  /// Appends the indices of the input's pixels that a sample of oriented() stands for.
  void append_members(int source, int step_taken, std::vector<std::uint32_t>& members) const;
};

}  // namespace rangeseg::align
