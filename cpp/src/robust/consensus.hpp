#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "robust/problem.hpp"

namespace rangeseg::robust {

/// A least-squares fit to the points that agree with it.
struct Consensus {
  /// Its covariance is for noise of variance 1.
  Estimate estimate;
  /// Of every point.
  std::vector<Residual> residuals;
  Indices inliers;
  /// The inliers less the parameters.
  int dof = 0;
  /// The inliers' mean squared error, by degree of freedom.
  double variance = 0;
  /// How much the inliers' cut-off widens the covariance: points that cross it follow the surface's own error.
  double widening = 1;

  [[nodiscard]] int count() const { return static_cast<int>(inliers.size()); }
  [[nodiscard]] Indices outliers() const;
  /// Those of at most so many inliers.
  [[nodiscard]] Points feet(std::size_t most) const;
  /// The logarithm of the probability of the points, if they are this surface and outliers.
  [[nodiscard]] double evidence(const Problem& problem) const;
  [[nodiscard]] const Model& model() const { return estimate.model; }
  [[nodiscard]] double noise(const Problem& problem) const {
    return std::max(std::sqrt(variance), problem.least_noise);
  }
};

/// From a rough model: finds the noise and the inliers, and fits them. Nothing if they do not fix the model.
/// A guess of the `noise` lets it find inliers that are less than a third of the points. It gives up once the noise is
/// found to exceed `most_noise`.
[[nodiscard]] std::optional<Consensus> settle(const Points& points, const Problem& problem, const Model& start,
                                              std::optional<double> noise = {},
                                              double most_noise = std::numeric_limits<double>::max());

}  // namespace rangeseg::robust
