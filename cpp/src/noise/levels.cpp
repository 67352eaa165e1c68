#include "noise/levels.hpp"

#include <cmath>

#include "base/statistics.hpp"

namespace rangeseg {
namespace {

/// Moves a level to the mean of the values within `reach` times it, until it stays. Some value must be in reach.
double settled(std::span<const float> values, float level, float reach) {
  constexpr float kSettled = 0.01F;
  for (float last = 0; std::abs(level - last) > kSettled * level;) {
    last = level;
    float sum = 0;
    float count = 0;
    for (const float value : values) {
      sum += value <= reach * last ? value : 0;
      count += value <= reach * last ? 1 : 0;
    }
    level = sum / count;
  }
  return level;
}

}  // namespace

double lowest_level(std::span<float> variances, double start) {
  constexpr float kOverQuantile = 1.4F;  // The mean of such estimates, over their 30% quantile.
  constexpr float kReach = 3.5F;         // One in 10,000 is further.
  return settled(variances, quantile(variances, start) * kOverQuantile, kReach);
}

double mean_of_squares(std::span<float> squares) {
  constexpr float kMedian = 0.455F;
  constexpr float kReach = 12;  // 3.5 deviations.
  return settled(squares, quantile(squares, 0.5) / kMedian, kReach);
}

}  // namespace rangeseg
