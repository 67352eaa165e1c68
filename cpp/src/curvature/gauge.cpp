#include "curvature/gauge.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>
#include <vector>

#include "base/linear.hpp"
#include "base/numbers.hpp"

namespace rangeseg {
namespace {

constexpr double kEnoughSites = 1500;  // gives the noise to 2%
// The noise comes from the mean of the smallest second differences: a median is zero for coarsely quantised depth.
constexpr double kKeptShare = 0.9;
constexpr double kMeanOfKept = 0.6574;    // for the absolute value of a unit normal
constexpr double kLeastNoise = 0.005;     // in pitches
constexpr double kLeastRangeRatio = 1.2;  // between the far and the near half, to tell how the noise grows
constexpr double kJumpBends = 10;         // in median second differences plus pitches: surely no noise
constexpr double kJitterNoises = 8;       // four deviations of the difference between two steps
constexpr double kTailShare = 0.95;
constexpr double kTailOfNormal = 1.96;
constexpr double kHeaviestTail = 3;  // over a normal one; more is likelier to come from edges

/// A pixel and its two neighbours along one axis.
struct Site {
  Vector3 point;
  double range;
  double step;
  double bend;
  int axis;
};

std::vector<Site> sites_of(const Image& image, std::span<const std::uint8_t> mask, int stride) {
  const Viewpoint view = image.viewpoint();
  const auto at = [&](int row, int column) -> Vector3 {
    const bool kept = mask.empty() || mask[static_cast<std::size_t>(row) * image.columns() + column] != 0;
    return kept ? to_vector(image.point(row, column)) : Vector3::Constant(kNaN);
  };
  std::vector<Site> sites;
  for (int row = 1; row + 1 < image.rows(); row += stride) {
    for (int column = 1 + (row / stride) % stride; column + 1 < image.columns(); column += stride) {
      const Vector3 point = at(row, column);
      if (std::isnan(point[0])) continue;
      const Vector3 reach = point - to_vector(view.origin);
      const Vector3 ray = view.direction ? to_vector(*view.direction) : reach.normalized();
      for (const int axis : {0, 1}) {
        const Vector3 before = at(row - axis, column - 1 + axis) - point;
        const Vector3 after = at(row + axis, column + 1 - axis) - point;
        const double step = (after - before).cross(ray).norm() / 2;
        if (std::isnormal(step))
          sites.push_back({point, reach.norm(), step, std::abs((after + before).dot(ray)), axis});
      }
    }
  }
  return sites;
}

template <class Field>
double quantile_by(std::span<Site> sites, double share, const Field& field) {
  if (sites.empty()) return 0;
  const auto site = sites.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(sites.size()));
  std::ranges::nth_element(sites, site, {}, field);
  return std::invoke(field, *site);
}

template <class Field>
double median(std::span<Site> sites, const Field& field) {
  return quantile_by(sites, 0.5, field);
}

double noise_of(std::span<Site> sites) {
  const auto kept = static_cast<std::ptrdiff_t>(std::ceil(kKeptShare * static_cast<double>(sites.size())));
  std::ranges::nth_element(sites, sites.begin() + kept, {}, &Site::bend);
  const double sum = std::accumulate(sites.begin(), sites.begin() + kept, 0.0,
                                     [](double total, const Site& site) { return total + site.bend; });
  return sum / static_cast<double>(kept) / kMeanOfKept / std::sqrt(6);
}

/// Needs the nearer half of the sites first.
int noise_power(std::span<Site> sites) {
  const auto nearer = sites.first(sites.size() / 2), farther = sites.subspan(sites.size() / 2);
  const double ratio = median(farther, &Site::range) / median(nearer, &Site::range);
  const double power = std::log(noise_of(farther) / noise_of(nearer)) / std::log(ratio);
  return ratio > kLeastRangeRatio && power > 0 ? static_cast<int>(std::lround(std::min(power, 2.0))) : 0;
}

}  // namespace

Gauge gauge(const Image& image, std::span<const std::uint8_t> mask) {
  std::vector<Site> sites;
  auto stride = 1 + static_cast<int>(std::sqrt(static_cast<double>(image.size()) / kEnoughSites));
  for (; stride > 0 && static_cast<double>(sites.size()) < kEnoughSites; stride /= 2) {
    sites = sites_of(image, mask, stride);
  }
  const double usual = median(sites, &Site::bend);
  std::erase_if(sites, [&](const Site& site) { return site.bend > kJumpBends * (usual + site.step); });
  const auto across = std::partition(sites.begin(), sites.end(), [](const Site& site) { return site.axis == 0; });
  if (across == sites.begin() || across == sites.end()) return {};

  Gauge result;
  result.pitch = {median({sites.begin(), across}, &Site::step), median({across, sites.end()}, &Site::step)};
  for (int k = 0; k < 3; ++k) result.center[k] = median(sites, [k](const Site& site) { return site.point[k]; });
  if (!image.viewpoint().direction) {
    result.range = median(sites, &Site::range);
    result.noise_power = noise_power(sites);
    for (Site& site : sites) {
      for (int k = 0; k < result.noise_power; ++k) site.bend *= result.range / site.range;
    }
  }
  result.noise = std::max(noise_of(sites), kLeastNoise * result.mean_pitch());
  const double tail = quantile_by(sites, kTailShare, &Site::bend) / (kTailOfNormal * std::sqrt(6));
  result.jitter = kJitterNoises * std::clamp(tail, result.noise, kHeaviestTail * result.noise);
  return result;
}

}  // namespace rangeseg
