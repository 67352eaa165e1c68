#include "rangeseg/homogeneity_test.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/chi_square.hpp"
#include "fit/optimal_distance.hpp"

namespace rangeseg {

static_assert(HomogeneityTest::kMostParameters == kMaxFreedom);

HomogeneityTest HomogeneityTest::at_level(double significance) {
  if (!(significance > 0 && significance < 1)) throw std::invalid_argument("significance must lie between 0 and 1.");
  HomogeneityTest test;
  for (int k = 0; k < kMaxFreedom; ++k) test.thresholds_[k] = chi_square_limit(significance, k + 1) / 2;
  return test;
}

HomogeneityTest HomogeneityTest::at_threshold(double threshold) {
  if (!(threshold > 0)) throw std::invalid_argument("The threshold of the optimal distance must be positive.");
  HomogeneityTest test;
  test.thresholds_.fill(threshold);
  return test;
}

std::optional<double> HomogeneityTest::distance(std::span<const double> difference,
                                                std::span<const double> covariance_sum) {
  const auto size = std::ssize(difference);
  if (size < 1 || size > kMaxFreedom || std::ssize(covariance_sum) != size * size)
    throw std::invalid_argument("The difference needs 1 to 9 values, and the covariance the square of that number.");
  Step step = Step::Zero();
  StepMatrix covariance = StepMatrix::Zero();
  std::ranges::copy(difference, step.data());
  for (int k = 0; k < size * size; ++k) covariance(k / size, k % size) = covariance_sum[k];
  return optimal_distance(step, covariance, static_cast<int>(size));
}

}  // namespace rangeseg
