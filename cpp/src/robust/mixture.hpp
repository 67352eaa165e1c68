#pragma once

// Errors as a mixture of Gaussian noise and outliers. `sizes` are their absolute values.

#include <vector>

namespace rangeseg::robust {

struct Mixture {
  double noise;
  /// The error at which noise and an outlier are equally likely.
  double cutoff;
  /// Outliers for each unit of error, near the surface.
  double background;
};

/// From a guess of the noise, which had better be too low than too high.
[[nodiscard]] Mixture mixture_of(const std::vector<double>& sizes, double noise, double least_noise);

/// The logarithm of the probability of `count` Gaussian errors whose squares have this mean.
[[nodiscard]] double gaussian_evidence(double count, double mean_square, double deviation);

/// The same for outliers, among `all` points.
[[nodiscard]] double outlier_evidence(const std::vector<double>& sizes, double all, double noise);

}  // namespace rangeseg::robust
