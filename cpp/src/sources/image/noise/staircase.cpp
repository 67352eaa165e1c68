#include "sources/image/noise/staircase.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/statistics.hpp"

namespace rangeseg {

void Staircase::add(const Tile& w, float mean) {
  // Sizes keep their order as unsigned integers, which compare with no branch. Less 1, zero comes last, after NaN.
  constexpr auto kInfinite = std::bit_cast<std::uint32_t>(std::numeric_limits<float>::infinity());
  std::uint32_t below_least = kInfinite;
  bool is_tied = false;
  for (const int stride : {1, kCellSide}) {
    std::uint32_t lowest = kInfinite;
    std::uint32_t highest = 0;
    for (int line = 0; line < kCellSide; ++line) {
      const float* values = &w.values[line * (kCellSide + 1 - stride)];
      for (int k = stride; k < kCellSide * stride; k += stride) {
        const std::uint32_t below = std::bit_cast<std::uint32_t>(std::abs(values[k] - values[k - stride])) - 1;
        lowest = std::min(lowest, below);
        highest = std::max(highest, below);
      }
    }
    is_tied |= highest == std::numeric_limits<std::uint32_t>::max() && lowest < kInfinite;
    below_least = std::min(below_least, lowest);
  }
  if (below_least >= kInfinite - 1) return;
  const auto least = std::bit_cast<float>(below_least + 1);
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
