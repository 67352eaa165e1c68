#pragma once

// A height map whose faces are known, for the tests of the stages.

#include <algorithm>
#include <cmath>
#include <vector>

#include "rangeseg/image.hpp"
#include "testing.hpp"

namespace rangeseg::testing {

/// From left to right: a floor, a ramp, and a plateau with a ball in it.
struct Ramp {
  static constexpr int kRows = 96;
  static constexpr int kColumns = 192;
  static constexpr double kNoise = 0.02;
  static constexpr double kRadius = 25;
  /// The columns at which the ramp begins and ends. Neither lies between two cells.
  static constexpr double kFoot = 49.5;
  static constexpr double kTop = 101.5;

  Ramp() {
    Gaussian random;
    for (int y = 0; y < kRows; ++y) {
      for (int x = 0; x < kColumns; ++x) {
        const double flat = (std::clamp<double>(x, kFoot, kTop) - kFoot) / 2;
        const double reach = kRadius * kRadius - (x - 140) * (x - 140) - (y - 40) * (y - 40);
        const double ball = reach > 0 ? std::sqrt(reach) - kRadius / 2 : 0;
        heights.push_back(flat + std::max(ball, 0.0) + kNoise * random());
        faces.push_back(ball > 0 ? 3 : x > kTop ? 2 : x > kFoot ? 1 : 0);
      }
    }
  }

  [[nodiscard]] Image image() const { return {std::span<const double>(heights), kRows, kColumns, HeightLayout{}}; }

  /// x, y and z of each pixel in turn, after a quarter turn about z and a shift along x, if there is one.
  [[nodiscard]] std::vector<double> points(double shift = 0) const {
    std::vector<double> values;
    for (int pixel = 0; pixel < kRows * kColumns; ++pixel) {
      const auto [x, y, z] = image().point(pixel / kColumns, pixel % kColumns);
      values.insert(values.end(), {shift == 0 ? x : shift - y, shift == 0 ? y : x, z});
    }
    return values;
  }

  std::vector<double> heights;
  std::vector<int> faces;
};

}  // namespace rangeseg::testing
