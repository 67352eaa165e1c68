#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "noise/thresholds.hpp"
#include "rangeseg/segment.hpp"
#include "regions/region.hpp"

namespace rangeseg {

/// How far a cell may lie from a region's surface, in units of the cell's noise.
struct CellLimits {
  /// Of the sum of squares about the cell's mean.
  float scatter;
  /// Of the cell's mean, and of its step from the mean of the cell before it.
  float mean;
  float step;
  /// Of one point.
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

/// The limits of every statistical test, from the error model and one significance level.
///
/// Variances and mean squares are in units of the cells' variance.
class TestLimits {
 public:
  TestLimits(const CellSource& cells, const Thresholds& thresholds, const Options& options);

  /// The same limits for another amount of slow error.
  [[nodiscard]] TestLimits with_slow_error(const ErrorModel& errors) const;

  [[nodiscard]] const CellSource& cells() const { return cells_; }
  [[nodiscard]] const ErrorModel& errors() const { return errors_; }
  [[nodiscard]] const Thresholds& thresholds() const { return thresholds_; }
  [[nodiscard]] int threads() const { return options_.threads; }
  [[nodiscard]] bool allows(Kind kind) const { return options_.kinds[static_cast<int>(kind)]; }
  /// The smallest face, in the source's points.
  [[nodiscard]] double min_pixels() const { return min_pixels_; }

  [[nodiscard]] CellLimits limits(const Region& region) const;
  /// The variance by which the sensor's slow error, and the user's tolerance, let any face of this size stray.
  [[nodiscard]] double slow(const Region& region) const;
  /// The same with the face's own unevenness.
  [[nodiscard]] double stray(const Region& region) const { return slow(region) + region.unevenness.variance; }
  /// The mean square that the sensor's error puts into each parameter of a fit. A gain over this is chi-square.
  [[nodiscard]] double chance(const Region& region) const;
  /// A sensor that blurs only its noise has no slow error either, and its edges stay sharp.
  [[nodiscard]] bool rounds_edges() const { return cells_.facts.errors.slow > 0 && errors_.blur > 0; }
  /// The mean square that a sensor's blur adds to a narrow face by rounding its edges off.
  [[nodiscard]] double rounded_edges(const Region& region) const;

  /// From `measured`, which are some of a region's members with their residuals. Only what stands so many
  /// `deviations` clear of chance counts.
  [[nodiscard]] Unevenness unevenness(const Region& region, std::span<const CellResidual> measured,
                                      double deviations = 2) const;

 private:
  /// The variance that the user's form tolerance stands for.
  [[nodiscard]] double granted(const Region& region) const;

  const CellSource& cells_;
  const Thresholds& thresholds_;
  const Options& options_;
  ErrorModel errors_;
  double min_pixels_;
  double scatter_limit_;
  double rounding_;
};

/// The root mean square turn of the normals, in radians, from which a bend is a face's shape and not its unevenness.
inline constexpr double kLeastShape = 0.25;

/// How many times its unevenness a face may owe to its longest waves, if taking them for shape would turn its normals
/// by `angle`. Most of any real face's unevenness is one slight bend.
[[nodiscard]] inline double long_waves(double angle) {
  // Set on real scans: less lets floors curve, and more flattens wide pipes.
  constexpr double kFalloff = 1.3;
  return std::max(0.0, std::pow(kLeastShape / std::max(angle, 1e-9), kFalloff) - 1);
}

/// What no kind explains is spread over about this many waves, of which another kind would add one or two.
inline constexpr double kWaves = 15;
inline constexpr float kNoLimit = std::numeric_limits<float>::infinity();

}  // namespace rangeseg
