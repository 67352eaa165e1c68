#pragma once

#include <array>
#include <cmath>

#include "fit/homogeneity_test.hpp"
#include "rangeseg/segment.hpp"
#include "regions/region.hpp"
#include "sources/image/noise/noise.hpp"

namespace rangeseg {

/// What a significance level means for each test.
struct Thresholds {
  explicit Thresholds(double level);

  /// The chi-square that chance seldom exceeds.
  [[nodiscard]] double limit(int freedom) const { return 2 * homogeneity.threshold(freedom); }

  double significance;
  HomogeneityTest homogeneity;
  /// The limit for one standard normal variable.
  double deviations;
  /// How much chi-square each kind must save over a plane.
  std::array<double, 5> price = {};
};

/// How far a cell may lie from a region's surface, in units of the cell's noise.
struct Limits {
  /// Of the sum of squares about the cell's mean.
  float scatter;
  /// Of the cell's mean, and of its step from the mean of the cell before it.
  float mean;
  float step;
  /// Of one pixel.
  float pixel;
  /// The share of a cell's mean that its neighbours have too.
  float shared;

  /// Whether a measured member is within `slack` times the limits.
  [[nodiscard]] bool admit(const CellResidual& member, float slack = 1) const {
    if (member.mask == kWholeCell)
      return member.scatter < square(slack) * scatter && std::abs(member.mean) < slack * mean;
    // A part of a cell has less scatter, and a less certain mean.
    const auto n = static_cast<float>(count(member.mask));
    const float missing = (kCellPixels - n) / kCellPixels;
    return member.scatter < square(slack) * scatter * (1 - missing * 2 / 3) &&
           square(member.mean / slack) < square(mean) + square(pixel) * missing / n;
  }
};

/// The limits of every statistical test, from the measured noise and one significance level.
///
/// Variances are in units of the cells' variance.
class TestLimits {
 public:
  TestLimits(const Cells& cells, const Thresholds& thresholds, const Options& options);

  [[nodiscard]] const Cells& cells() const { return cells_; }
  [[nodiscard]] const Grid& grid() const { return cells_.grid; }
  [[nodiscard]] const Spectrum& spectrum() const { return cells_.noise.spectrum; }
  [[nodiscard]] const Thresholds& thresholds() const { return thresholds_; }
  [[nodiscard]] int threads() const { return options_.threads; }
  [[nodiscard]] bool allows(Kind kind) const { return options_.kinds[static_cast<int>(kind)]; }
  /// In samples of the grid.
  [[nodiscard]] double min_pixels() const { return min_pixels_; }

  [[nodiscard]] Limits limits(const Region& region) const;
  /// The mean square that noise alone gives a region.
  [[nodiscard]] double noise(const Region& region) const { return region.level() * spectrum().total(); }
  /// The variance of a region's slow departure from its shape.
  [[nodiscard]] double form(const Region& region) const;
  /// The mean square that noise and form put into each parameter of a fit.
  [[nodiscard]] double chance(const Region& region) const;
  /// The same, with the region's own misfit allowed for: a change in mean square over this is chi-square.
  [[nodiscard]] double mode_variance(const Region& region) const;
  /// Occam's factor: a parameter costs the more, the finer the data would fix it. About 1 for a typical face.
  [[nodiscard]] double strictness(const Region& region) const;
  /// How much chi-square a kind must save over a plane.
  [[nodiscard]] double price(Kind kind, const Region& region) const {
    return thresholds_.price[static_cast<int>(kind)] * strictness(region);
  }

  /// Measures every `stride`-th member against the region's model, and from them its excess. Only with a stride of 1
  /// do the members keep their residuals.
  /// Only what stands so many `deviations` clear of chance counts.
  void review(Region& region, int stride = 1, double deviations = 2) const;

 private:
  /// The variance that the user's form tolerance stands for.
  [[nodiscard]] double granted(const Region& region) const;

  Cells cells_;
  const Thresholds& thresholds_;
  const Options& options_;
  double min_pixels_;
  double scatter_limit_;
};

}  // namespace rangeseg
