#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace rangeseg {

/// How a scan's error spreads over scales. Every test and every covariance follows from it.
///
/// The unit is the variance of a cell's finest noise, so white noise has the default values. Sizes count the points of
/// cells, of which a cell has 16.
struct ErrorModel {
  /// The variance of a point about the mean of its cell, and the degrees of freedom that a cell has to show it.
  double within = 1;
  double within_freedom = 15;
  /// The variance of a cell's mean, less the slow error.
  double between = 1.0 / 16;
  /// n times the variance of the mean of n points, for large n, less the slow error and that of lines.
  double power = 1;
  /// The deviation of the Gaussian by which the sensor spreads one point's error over its neighbours, in spacings.
  double blur = 0;
  /// The variance of the offset that a whole row shares, and a whole column: a profile, or a lidar's ring.
  std::array<double, 2> lines = {};
  /// The variance of the slow error within kSlowPoints, and over the widest area that showed it.
  double slow = 0;
  double sill = 0;
  /// Whether a wide flat area showed the slow error, or that there is none.
  bool has_flat_reference = false;
  /// The part of a point's variance that rounding to the sensor's steps accounts for, and to the working floats.
  double rounded = 0;
  double precision = 0;
  /// The variance of the error that each of the sensor's steps got when it was stored in whole units. No noise dithers
  /// it.
  double stored = 0;

  static constexpr double kSlowPoints = 64 * 64;

  /// The variance of one point, less the slow error.
  [[nodiscard]] double total() const { return within * 15 / 16 + between; }
  /// How many points it takes to get the information of one independent point.
  [[nodiscard]] double correlation() const { return std::max(1.0, power / total()); }
  /// Whether the blur outweighs the white noise in all but a single point.
  [[nodiscard]] bool is_blurred() const { return power > 4; }
  /// The variance of the mean of so many points of one cell.
  [[nodiscard]] double mean_of(int points) const { return between + within * (1.0 / points - 1.0 / 16); }
  /// The variance of the error that rounding leaves in the mean of points at one level. Gaussian dither of variance s^2
  /// leaves the sawtooth's first harmonic times exp(-2 pi^2 s^2 / step^2). The dither is what `rounded` leaves of the
  /// total, though at a level halfway between two steps rounding takes `times` = 3 times its usual share.
  [[nodiscard]] double undithered(double times = 1) const {
    constexpr double kPiSquared = std::numbers::pi * std::numbers::pi;
    if (rounded == 0) return 0;
    return 6 / kPiSquared * rounded * std::exp(-kPiSquared / 3 * std::max(0.0, total() / rounded - times));
  }
  /// The variance of the slow error within a face. It grows with the face's width, as a random walk does.
  [[nodiscard]] double slow_within(double points) const { return slow * std::sqrt(points / kSlowPoints); }
  /// The rest of the slow error, which moves such a face as a whole and so does not show in its residuals.
  [[nodiscard]] double offset_of(double points) const { return std::max(0.0, sill - slow_within(points)); }
};

}  // namespace rangeseg
