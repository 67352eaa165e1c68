#include "regions/test_limits.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/chi_square.hpp"

namespace rangeseg {
namespace {

/// A surface needs two cells' worth of samples: more than three for each parameter of a quadric.
constexpr double kFewestSamples = 2 * kCellPixels;
/// Under a warped sensor, a patch with fewer independent pixels than this is more often its doing than the scene's.
constexpr double kFewestIndependent = 12;
/// The scatter test is a little stricter than its level, since a cell that it wrongly refuses is won back pixel by
/// pixel.
constexpr double kScatterStrictness = 0.9;
/// Slow error has heavy tails: its variance is taken this much larger for the limit on a cell.
constexpr double kFormTails = 3;
/// A warped sensor's pixels stray further at the edges, which is where pixels are tested.
constexpr double kEdgeLeeway = 1.5;

}  // namespace

Thresholds::Thresholds(double level)
    : significance(level), homogeneity(HomogeneityTest::at_level(level)), deviations(std::sqrt(limit(1))) {
  // Each kind is tested against the one that it contains.
  price = {0, limit(1), limit(2), limit(2) + limit(1), limit(2) + limit(1) + limit(3)};
}

TestLimits::TestLimits(const Cells& cells, const Thresholds& thresholds, const Options& options)
    : cells_(cells),
      thresholds_(thresholds),
      options_(options),
      min_pixels_(std::max({kFewestSamples, static_cast<double>(options.min_pixels) / square(grid().step),
                            spectrum().is_warped() ? kFewestIndependent * spectrum().power / spectrum().total() : 0})),
      scatter_limit_(kScatterStrictness * (kCellPixels - 1) * spectrum().within *
                     variance_ratio_limit(thresholds.deviations, spectrum().within_freedom)) {}

double TestLimits::granted(const Region& region) const {
  if (options_.form_tolerance == 0) return 0;
  // The tolerance is a limit across the surface, taken as two deviations. Residuals are along the ray.
  return square(options_.form_tolerance / grid().placement.scale / 2 / region.across()) * region.mean_weight();
}

double TestLimits::form(const Region& region) const {
  return spectrum().form(region.pixels * square(grid().step)) + region.bulge + granted(region);
}

Limits TestLimits::limits(const Region& region) const {
  const double level = region.level();
  const double between = level * spectrum().between;
  const double slow = form(region);
  // What the user grants may be ripple as well as slow error.
  const double ripple = granted(region) / 4;
  // A young region predicts the next cell less well than it knows its own.
  const double doubt = 1 + 2 * freedom(region.model.kind) * kCellPixels / region.pixels;
  const auto limit = [&](double variance) { return static_cast<float>(thresholds_.deviations * std::sqrt(variance)); };
  const double leeway = spectrum().is_warped() ? square(kEdgeLeeway) : 1;
  return {.scatter = static_cast<float>(scatter_limit_ * level + kCellPixels * ripple),
          .mean = limit(between * doubt + kFormTails * slow),
          .step = limit(between * (doubt + 1) + ripple),
          .pixel = limit(leeway * (level * spectrum().within + between + ripple)),
          .shared = static_cast<float>(slow / (slow + between))};
}

double TestLimits::chance(const Region& region) const {
  const double unread = std::max(0.0, 1 / region.sampled - 1 / region.pixels);
  const double noise = spectrum().power / region.pixels + kCellPixels * spectrum().between * unread;
  return region.level() * noise + form(region) / Spectrum::kSlowModes + spectrum().bias;
}

double TestLimits::mode_variance(const Region& region) const {
  // What no kind explains is spread over about this many shapes, of which another kind would add one or two.
  constexpr double kExcessModes = 10;
  return chance(region) + region.excess / kExcessModes;
}

double TestLimits::strictness(const Region& region) const {
  // The logarithm of (size / deviation)^2 is about 13 for a face of a thousand pixels whose noise is one pixel, and
  // 10 if that noise is correlated. There a high price would call every fillet a plane.
  constexpr double kFree = 7.3;
  constexpr double kTypical = 12.8;
  constexpr double kLeast = 0.4;
  constexpr double kMost = 2;
  const double resolution = square(grid().pitch) * region.fitter.moments().weight() / mode_variance(region);
  return std::clamp((std::log(resolution) - kFree) / (kTypical - kFree), kLeast, kMost);
}

void TestLimits::review(Region& region, int stride, double deviations) const {
  std::vector<CellResidual> sample = stride > 1 ? every(stride, region.members) : std::vector<CellResidual>();
  const std::span<CellResidual> members = stride > 1 ? sample : region.members;
  measure(cells_, Probe(region.model, grid()), members, std::numeric_limits<float>::infinity());
  const Spectrum& noise = spectrum();
  const double cap = square(limits(region).mean) * kCellPixels;
  double seen = 0;
  double pixels = 0;
  for (const CellResidual& member : members) {
    const int n = count(member.mask);
    seen += std::min<double>(static_cast<float>(n) * square(member.mean), cap);
    pixels += n;
  }
  const auto cells = static_cast<double>(members.size());
  const double expected = region.level() * (pixels * noise.between + noise.within * (cells - pixels / kCellPixels));

  const double independent = std::min(cells, region.pixels * noise.between / noise.power);
  region.excess =
      std::max(0.0, (seen - expected * (1 + deviations * std::sqrt(2 / independent))) / pixels - form(region));
}

}  // namespace rangeseg
