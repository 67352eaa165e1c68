#include "regions/test_limits.hpp"

#include <algorithm>
#include <cmath>

#include "base/chi_square.hpp"
#include "base/statistics.hpp"

namespace rangeseg {
namespace {

/// A surface needs two cells' worth of points: more than three for each parameter of a quadric.
constexpr double kFewestPoints = 2 * kCellPixels;

/// Real noise has heavier tails than a Gaussian, so a cell may scatter this much more.
constexpr double kScatterTails = 1.4;
/// So has slow error: a cell's mean may stray by this many times its deviation more.
constexpr double kSlowTails = 3.2;
/// A cell that is wrongly refused is won back pixel by pixel, but one that is wrongly taken leads on to the next face.
/// So a cell's mean is held to this share of its limit, and a pixel to this.
constexpr double kCellStrictness = 0.78;
constexpr double kPixelLeeway = 1.1;
/// The share of a face's unevenness that a pixel does not have in common with the cell beside it.
constexpr double kRagged = 0.3;

}  // namespace

TestLimits::TestLimits(const CellSource& cells, const Thresholds& thresholds, const Options& options)
    : cells_(cells),
      thresholds_(thresholds),
      options_(options),
      errors_(cells.facts.errors),
      min_pixels_(std::max(kFewestPoints, options.min_pixels.value_or(kMinPixels) / cells.facts.thinning)),
      scatter_limit_(kScatterTails * (kCellPixels - 1) * errors().within *
                     variance_ratio_limit(thresholds.deviations, errors().within_freedom)),
      rounding_(errors().undithered() + errors().precision) {}

TestLimits TestLimits::with_slow_error(const ErrorModel& errors) const {
  TestLimits limits = *this;
  limits.errors_.slow = errors.slow;
  limits.errors_.sill = errors.sill;
  return limits;
}

double TestLimits::granted(const Region& region) const {
  if (options_.form_tolerance == 0) return 0;
  // The tolerance is a limit, taken as two deviations.
  return region.mean_square_of(options_.form_tolerance / cells_.facts.placement.scale / 2);
}

double TestLimits::slow(const Region& region) const { return errors().slow_within(region.pixels) + granted(region); }

CellLimits TestLimits::limits(const Region& region) const {
  const double between = errors().between;
  const double uneven = stray(region);
  // What the user grants may be ripple as well as slow error.
  const double ripple = granted(region) / 4;
  // A young region predicts the next cell less well than it knows its own.
  const double doubt = 1 + 2 * freedom(region.model.kind) * kCellPixels / region.pixels;
  const auto limit = [&](double variance) { return static_cast<float>(thresholds_.deviations * std::sqrt(variance)); };
  return {.scatter = static_cast<float>(scatter_limit_ + kCellPixels * ripple),
          .mean = limit(square(kCellStrictness) *
                        (between * doubt + square(kSlowTails) * slow(region) + region.unevenness.variance)),
          .step = limit(between * (doubt + 1) + ripple),
          .pixel =
              limit(square(kPixelLeeway) * (errors().within + between + ripple + kRagged * region.unevenness.variance)),
          .shared = static_cast<float>(uneven / (uneven + between))};
}

double TestLimits::chance(const Region& region) const {
  const ErrorModel& model = errors();
  const double unread = std::max(0.0, 1 / region.sampled - 1 / region.pixels);
  // In a face no larger than the blur, the noise is one more set of waves, about this many.
  constexpr double kNoiseWaves = 25;
  const double noise = 1 / (region.pixels / model.power + kNoiseWaves / model.total());
  const double lines = model.lines[0] / region.lines(0) + model.lines[1] / region.lines(1);
  return noise + kCellPixels * model.between * unread + lines + slow(region) / kWaves + rounding_;
}

double TestLimits::rounded_edges(const Region& region) const {
  // Set on boxes and cans before a Kinect.
  constexpr double kSagPerBlur = 0.5;
  if (!rounds_edges()) return 0;
  return region.mean_square_of(kSagPerBlur * errors().blur * cells_.spacing(region.model.point));
}

Unevenness TestLimits::unevenness(const Region& region, std::span<const CellResidual> measured,
                                  double deviations) const {
  // A few cells that lie on something else, or where the rays graze, must not decide: each counts up to 3 deviations.
  constexpr double kOneDeviation = 0.68;
  constexpr float kMostSquared = 9;
  const ErrorModel& model = errors();
  std::vector<float> squares(measured.size());
  std::ranges::transform(measured, squares.begin(), [](const CellResidual& member) {
    return static_cast<float>(count(member.mask)) * square(member.mean);
  });
  const float cap =
      kMostSquared * std::max(quantile<float>(squares, kOneDeviation), static_cast<float>(kCellPixels * model.between));
  double seen = 0;
  for (const float value : squares) seen += std::min(value, cap);
  const auto cells = static_cast<double>(measured.size());
  const double pixels = pixels_of(measured);
  const double expected = model.between + model.within * (cells / pixels - 1.0 / kCellPixels);
  const double independent = std::min(cells, region.pixels * model.between / model.power);
  const double doubt = expected * std::sqrt(2 / independent);
  return {std::max(0.0, seen / pixels - expected - deviations * doubt - slow(region)), doubt};
}

}  // namespace rangeseg
