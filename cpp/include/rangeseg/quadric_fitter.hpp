#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "rangeseg/surface.hpp"

namespace rangeseg {

/// Fits every kind of quadric to points that are added in any number of parts. It takes each point for part of the
/// surface: fit() is the one that copes with outliers.
///
/// Terms are in the order xx, yy, zz, xy, xz, yz, x, y, z, 1. Bad input throws std::invalid_argument, and adds nothing.
class QuadricFitter {
 public:
  /// Noise runs along the viewpoint's rays, and from an origin it grows in proportion to the range. With no viewpoint
  /// it is the same in all directions.
  explicit QuadricFitter(const std::optional<Viewpoint>& viewpoint = {});

  /// Skips points that are not finite. A weight is 1 over the variance of a point's noise, up to a factor that all
  /// share, and zero leaves it out. With no weights, all are 1.
  void add(std::span<const Vec3> points, std::span<const double> weights = {});
  /// Adds the points of another fitter for the same viewpoint, by adding its moments.
  void merge(const QuadricFitter& other);

  [[nodiscard]] std::size_t size() const { return points_.size(); }
  /// The weighted sum of t t' over the terms t of each point: 10 x 10.
  [[nodiscard]] std::array<double, 100> moments() const;

  struct Renormalized {
    /// Of the terms. Their norm is 1 and their sign arbitrary.
    std::array<double, 10> coefficients;
    /// A squared length; from an origin, a squared share of the range.
    double noise_variance;
  };
  /// The bias-corrected general quadric of Wang et al. 2002, Section 2.1.1, from the moments alone.
  [[nodiscard]] Renormalized renormalize() const;

  /// A fit to the moments, then a regression along the noise. Its covariance is scaled by the residuals.
  [[nodiscard]] Surface fit(Kind kind) const;

 private:
  class Sums;

  /// As a homogeneous point.
  std::optional<std::array<double, 4>> sensor_;
  /// The moments up to degree 4 are about a point amid the first ones: about a far place they would lose their digits.
  Vec3 origin_ = {};
  std::array<double, 35> sums_ = {};
  std::vector<Vec3> points_;
  std::vector<double> weights_;
};

}  // namespace rangeseg
