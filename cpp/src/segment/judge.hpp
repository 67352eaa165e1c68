#pragma once

#include <array>
#include <optional>

#include "fit/homogeneity_test.hpp"
#include "rangeseg/segment.hpp"
#include "segment/noise.hpp"
#include "segment/region.hpp"

namespace rangeseg {

/// What a significance level means for each test.
struct Thresholds {
  explicit Thresholds(double level);

  double significance;
  HomogeneityTest homogeneity;
  /// The limit for one standard normal variable.
  double deviations;
  /// How much chi-square each kind must save over a plane.
  std::array<double, 5> price;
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
  [[nodiscard]] bool admit(const Member& member, float slack = 1) const {
    if (member.mask == kWholeCell) return member.scatter < square(slack) * scatter && std::abs(member.mean) < slack * mean;
    // A part of a cell has less scatter, and a less certain mean.
    const auto n = static_cast<float>(count(member.mask));
    const float missing = (kCellPixels - n) / kCellPixels;
    return member.scatter < square(slack) * scatter * (1 - missing * 2 / 3) &&
           square(member.mean / slack) < square(mean) + square(pixel) * missing / n;
  }
};

/// Every statistical decision, from the measured noise and one significance level.
class Judge {
 public:
  Judge(const Cells& cells, const Spectrum& spectrum, const Thresholds& thresholds, const Options& options);

  [[nodiscard]] const Cells& cells() const { return cells_; }
  [[nodiscard]] const Grid& grid() const { return cells_.grid; }
  [[nodiscard]] const Spectrum& spectrum() const { return spectrum_; }
  [[nodiscard]] const Thresholds& thresholds() const { return thresholds_; }
  /// How much chi-square a kind must save over a plane.
  [[nodiscard]] double price(Kind kind, const Region& region) const {
    return thresholds_.price[static_cast<int>(kind)] * strictness(region);
  }
  [[nodiscard]] bool allows(Kind kind) const { return kinds_[static_cast<int>(kind)]; }
  /// In samples of the grid.
  [[nodiscard]] double min_pixels() const { return min_pixels_; }

  [[nodiscard]] Limits limits(const Region& region) const;
  /// The variance of a region's slow departure from its shape.
  [[nodiscard]] double form(const Region& region) const;
  /// The mean square that noise puts into each parameter of a fit: a change in mean square over this is chi-square.
  [[nodiscard]] double mode_variance(const Region& region) const;
  /// The mean square that noise alone gives a region.
  [[nodiscard]] double noise(const Region& region) const { return region.level() * spectrum_.total(); }
  /// Occam's factor: a parameter costs the more, the finer the data would fix it. About 1 for a typical face.
  [[nodiscard]] double strictness(const Region& region) const;
  /// Measures a region's members against its model, and from them its excess.
  void review(Region& region, int stride = 1) const;

  /// The simplest kind that suits a region, fitted. Nothing if none can be fitted.
  [[nodiscard]] std::optional<Model> choose(const Region& region, Kind most = Kind::quadric) const;
  /// The simpler kind that a region's inner pixels call for, if they do: its border may run on to the next face.
  [[nodiscard]] std::optional<Model> simplify(const Model& model, const Region& core) const;
  /// The region's own kind, fitted again.
  [[nodiscard]] std::optional<Model> refit(const Region& region) const;

 private:
  /// How much lower a region's mean square is with one surface than with another, from its pixels.
  [[nodiscard]] double gain(const Model& from, const Model& to, const Region& region) const;
  /// A general quadric fits two planes exactly, crossing or parallel. One real face shows neither sign of that.
  [[nodiscard]] bool is_one_sheet(const Model& model, const Region& region) const;

  Cells cells_;
  Spectrum spectrum_;
  const Thresholds& thresholds_;
  std::array<bool, 5> kinds_;
  double min_pixels_;
  /// The user's, as a working length.
  double tolerance_;
  double scatter_limit_;
};

}  // namespace rangeseg
