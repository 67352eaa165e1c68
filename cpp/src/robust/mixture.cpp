#include "robust/mixture.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "robust/cloud.hpp"

namespace rangeseg::robust {
namespace {

constexpr double kRootTwoPi = std::numbers::sqrt2 / std::numbers::inv_sqrtpi;

}  // namespace

// The band beside the peak tells the background, which is then taken out of the peak.
Mixture mixture_of(const std::vector<double>& sizes, double noise, double least_noise) {
  constexpr double kPeak = 3;           // deviations; the band runs from there to twice as far
  constexpr double kTail = 0.0027;      // the share of a Gaussian beyond the peak
  constexpr double kKept = 0.9733;      // and the variance of the rest
  constexpr double kLeastCutoff = 2.5;  // deviations
  constexpr double kConverged = 0.01;
  constexpr int kMostSteps = 30;
  double peak = 0;
  double band = 0;
  for (int step = 0; step < kMostSteps; ++step) {
    const double edge = kPeak * noise;
    std::size_t inner = 0;
    std::size_t outer = 0;
    double squares = 0;
    for (const double size : sizes) {  // without branches, which half outliers would make unpredictable
      inner += static_cast<std::size_t>(size <= edge);
      outer += static_cast<std::size_t>(size <= 2 * edge);
      squares += square(std::min(size, edge));
    }
    squares = std::max(squares - static_cast<double>(sizes.size() - inner) * square(edge), 0.0);
    peak = static_cast<double>(inner);
    const double by_chance = kTail * peak + 2 * std::sqrt(kTail * peak);
    band = std::clamp(static_cast<double>(outer - inner) - by_chance, 0.0, peak / 2);
    // The floor of a quarter keeps a lumpy background from swallowing the peak.
    const double own = std::max(squares - band * square(edge) / 3, squares / 4);
    const double before = std::exchange(noise, std::max(least_noise, std::sqrt(own / (peak - band) / kKept)));
    if (!(std::abs(noise - before) > kConverged * before)) break;
  }
  constexpr double kUnseen = 0.05;  // outliers in an empty band: sets the cut-off so that few clean sets lose a point
  const double background = (band + kUnseen) / (2 * kPeak * noise);
  const double odds = (peak - band) / (kRootTwoPi * noise * background);
  return {noise, noise * std::sqrt(std::max(2 * std::log(odds), square(kLeastCutoff))), background};
}

double gaussian_evidence(double count, double mean_square, double deviation) {
  return -count * (std::log(kRootTwoPi * deviation) + mean_square / (2 * square(deviation)));
}

// They follow the likelier of a Gaussian and a Cauchy distribution, as wide as they are but well wider than the noise.
double outlier_evidence(const std::vector<double>& sizes, double all, double noise) {
  constexpr double kLeastWidth = 6;  // deviations
  constexpr double kAny = 4;         // the price of the first, so that few clean sets lose a point
  if (sizes.empty()) return 0;
  const auto count = static_cast<double>(sizes.size());
  const double width = std::max(kLeastWidth * noise, ranked(sizes, sizes.size() / 2));
  double cauchy = 0;
  double mean_square = 0;
  for (const double size : sizes) {
    cauchy -= std::log(std::numbers::pi * (width + square(size) / width));
    mean_square += square(size) / count;
  }
  const double gaussian = gaussian_evidence(count, mean_square, std::max(kLeastWidth * noise, std::sqrt(mean_square)));
  const double which_points = count * std::log(count / all) + (all - count) * std::log1p(-count / all);
  return std::max(cauchy, gaussian) + which_points - kAny;
}

}  // namespace rangeseg::robust
