#include "sources/image/noise/staircase.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/statistics.hpp"

namespace rangeseg {

void Staircase::add(const Tile& w, float mean) {
  // These fix the step to a few percent.
  constexpr std::size_t kEnough = 64;
  if (differences_.size() >= kEnough) return;
  float least = std::numeric_limits<float>::infinity();
  bool is_tied = false;
  for (const int stride : {1, kCellSide}) {
    for (int k = 0; k + stride < kCellPixels; ++k) {
      if (stride == 1 && k % kCellSide == kCellSide - 1) continue;
      const float difference = std::abs(w.values[k + stride] - w.values[k]);
      is_tied |= difference == 0;
      least = difference > 0 && difference < least ? difference : least;
    }
  }
  if (!std::isfinite(least)) return;
  differences_.push_back(least);
  if (!is_tied) return;
  steps_.push_back(least);
  levels_.push_back(mean);
}

Staircase::Step Staircase::step() {
  constexpr std::size_t kFewestSteps = 6;
  constexpr double kSpread = 1.6;  // A step in range varies by this much in w, over half an octave.
  constexpr double kFewestLevels = 3;
  constexpr double kFew = 0.15;
  if (steps_.size() < kFewestSteps) return {};
  const double typical = quantile<float>(steps_, 0.5);
  const auto [lowest, highest] = std::ranges::minmax(levels_);
  const bool is_least = typical < kSpread * quantile<float>(differences_, kFew);
  const bool is_alike = quantile<float>(steps_, 2.0 / 3) < kSpread * typical;
  if (!is_least || !is_alike || highest - lowest <= kFewestLevels * typical) return {};
  return {typical, quantile<float>(levels_, 0.5)};
}

}  // namespace rangeseg
