#include "regrid/lines.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/linear.hpp"
#include "base/statistics.hpp"

namespace rangeseg {
namespace {

constexpr int kBinsPerStep = 8;

struct Line {
  /// In bins.
  double centre;
  double points;
};

/// The peaks of a histogram that is padded by a step of empty bins. Nothing if they hold too little of it.
std::optional<std::vector<Line>> peaks_of(const std::vector<std::int64_t>& counts, double total) {
  // Points lie on lines if this share is within a quarter step of one. For points at random it is about 0.6.
  constexpr double kLeastOnLines = 0.85;
  constexpr int kHalfStep = kBinsPerStep / 2;
  std::vector<std::int64_t> smooth(counts.size(), 0);
  for (std::size_t k = 2; k + 2 < counts.size(); ++k)
    smooth[k] = counts[k - 2] + 2 * counts[k - 1] + 3 * counts[k] + 2 * counts[k + 1] + counts[k + 2];
  std::vector<Line> lines;
  double near = 0;
  for (std::size_t k = kHalfStep; k + kHalfStep < counts.size(); ++k) {
    const std::int64_t* here = &smooth[k];
    if (*here <= *std::max_element(here - kHalfStep, here) || *here < *std::max_element(here, here + kHalfStep + 1))
      continue;
    const std::int64_t* bin = &counts[k];
    const auto points = static_cast<double>(std::accumulate(bin - 2, bin + 3, std::int64_t{0}));
    const auto moment = static_cast<double>(2 * (bin[2] - bin[-2]) + bin[1] - bin[-1]);
    lines.push_back({static_cast<double>(k) + moment / points, points});
    near += points - static_cast<double>(bin[-2] + bin[2]) / 2;
  }
  return near < kLeastOnLines * total ? std::nullopt : std::optional(lines);
}

std::vector<double> gaps_between(const std::vector<Line>& lines) {
  std::vector<double> gaps;
  for (std::size_t k = 1; k < lines.size(); ++k) gaps.push_back(lines[k].centre - lines[k - 1].centre);
  return gaps;
}

double median(std::vector<double> values) { return values.empty() ? 0 : quantile<double>(values, 0.5); }

/// Leaves out each peak that is much weaker than those on both sides, and off their spacing: it is strays from them.
std::vector<Line> without_strays(const std::vector<Line>& lines) {
  constexpr double kWeaker = 5;
  constexpr std::ptrdiff_t kReach = 4;
  constexpr double kEven = 0.15;
  const std::vector<double> gaps = gaps_between(lines);
  const double usual = median(gaps);
  const auto most_points = [&](std::ptrdiff_t first, std::ptrdiff_t end) {
    double most = 0;
    for (std::ptrdiff_t k = std::max<std::ptrdiff_t>(first, 0); k < std::min(end, std::ssize(lines)); ++k)
      most = std::max(most, lines[k].points);
    return most;
  };
  std::vector<Line> kept;
  for (std::ptrdiff_t k = 0; k < std::ssize(lines); ++k) {
    const bool is_weak =
        kWeaker * lines[k].points < std::min(most_points(k - kReach, k), most_points(k + 1, k + 1 + kReach));
    if (!is_weak || std::abs(gaps[k - 1] / usual - 1) < kEven || std::abs(gaps[k] / usual - 1) < kEven)
      kept.push_back(lines[k]);
  }
  return kept;
}

/// A gap that is wide among those round it holds lines with no return. A run of wide gaps is the sensor's design.
std::vector<std::int32_t> numbers_of(const std::vector<Line>& lines) {
  constexpr std::ptrdiff_t kReach = 3;
  constexpr double kAlike = 0.25;
  // A gap counts double from 1.7 times the usual, since a sensor's design may widen the next by a half.
  constexpr double kRoundUp = 0.3;
  const std::vector<double> gaps = gaps_between(lines);
  const double common = median(gaps);
  const auto is_common = [&](double gap) { return std::abs(gap / common - 1) < kAlike; };
  // The mean of all the common gaps counts a long one more exactly than the few round it.
  double sum = 0;
  for (const double gap : gaps) sum += is_common(gap) ? gap : 0;
  const auto alike = static_cast<double>(std::ranges::count_if(gaps, is_common));
  std::vector<std::int32_t> numbers = {0};
  std::vector<double> around(2 * kReach + 1);
  for (std::ptrdiff_t k = 0; k < std::ssize(gaps); ++k) {
    for (std::ptrdiff_t j = 0; j < std::ssize(around); ++j)
      around[j] = gaps[std::clamp<std::ptrdiff_t>(k + j - kReach, 0, std::ssize(gaps) - 1)];
    const auto usual = quantile<double>(around, 0.5);
    const double steps = gaps[k] / (is_common(usual) ? sum / alike : usual);
    numbers.push_back(numbers.back() + std::max(1, static_cast<int>(steps + kRoundUp)));
  }
  return numbers;
}

struct Stop {
  std::int32_t line;
  float value;
  std::uint32_t ray;
};

/// The rays by line and then by value. Counting puts them nearly in order.
std::vector<Stop> in_order(std::span<const float> values, double step, const Numbering& lines) {
  const auto per_step = static_cast<float>(1 / step);
  const auto width = static_cast<std::size_t>(std::ranges::max(values) * per_step) + 1;
  const auto bin = [&](std::size_t ray) {
    return lines.numbers[ray] * width + static_cast<std::uint32_t>(values[ray] * per_step);
  };
  std::vector<std::uint32_t> ends(lines.count * width + 1, 0);
  for (std::size_t ray = 0; ray < values.size(); ++ray) ++ends[bin(ray) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<Stop> stops(values.size());
  for (std::uint32_t ray = 0; ray < values.size(); ++ray)
    stops[ends[bin(ray)]++] = {lines.numbers[ray], values[ray], ray};
  std::uint32_t first = 0;
  for (const std::uint32_t end : ends) {
    if (end > first + 1) std::ranges::sort(stops.begin() + first, stops.begin() + end, {}, &Stop::value);
    first = end;
  }
  return stops;
}

/// In a sum of consecutive gaps the jitter cancels.
double exact_step(const std::vector<Stop>& stops, double step) {
  // In steps. Longer gaps could be miscounted.
  constexpr double kLongest = 3.5;
  const double per_step = 1 / step;
  double length = 0;
  std::int64_t steps = 0;
  for (std::size_t k = 1; k < stops.size(); ++k) {
    const double gap = (stops[k].value - stops[k - 1].value) * per_step;
    if (stops[k].line != stops[k - 1].line || gap > kLongest) continue;
    length += gap;
    steps += static_cast<int>(gap + 0.5);  // NOLINT(bugprone-incorrect-roundings): it is not negative.
  }
  return steps == 0 ? step : step * length / static_cast<double>(steps);
}

}  // namespace

std::optional<Numbering> on_lines(std::span<const float> values, double step) {
  // More than any sensor has. It bounds the memory that a few very close points can claim.
  constexpr double kMostLines = 1U << 17U;
  const float extent = std::ranges::max(values);
  const auto per_bin = static_cast<float>(std::min(kBinsPerStep / std::max(step, extent / kMostLines), 1e30));
  const auto bin = [&](float value) { return kBinsPerStep + static_cast<int>(value * per_bin); };
  std::vector<std::int64_t> counts(bin(extent) + kBinsPerStep + 1, 0);
  for (const float value : values) ++counts[bin(value)];
  const std::optional<std::vector<Line>> peaks = peaks_of(counts, static_cast<double>(values.size()));
  if (!peaks) return std::nullopt;
  const std::vector<Line> lines = without_strays(*peaks);
  const std::vector<std::int32_t> numbers = numbers_of(lines);
  std::vector<std::int32_t> nearest(counts.size());
  for (std::size_t k = 0, line = 0; k < nearest.size(); ++k) {
    while (line + 1 < lines.size() && lines[line].centre + lines[line + 1].centre < static_cast<double>(2 * k)) ++line;
    nearest[k] = numbers[line];
  }
  Numbering result = {std::vector<std::int32_t>(values.size()), static_cast<std::size_t>(numbers.back()) + 1};
  std::ranges::transform(values, result.numbers.begin(), [&](float value) { return nearest[bin(value)]; });
  return result;
}

Numbering along_lines(std::span<const float> values, double step, const Numbering& lines,
                      std::optional<double> period) {
  // In steps: values this close are echoes of one ray, and a ray may lie this far from its place.
  constexpr double kSameRay = 0.1;
  constexpr double kFurthest = 1.5;
  const std::vector<Stop> stops = in_order(values, step, lines);
  // The usual step is that to the nearer neighbour, so it is too short and miscounts a few gaps at first.
  step = exact_step(stops, exact_step(stops, step));
  const int round = period ? std::max(1, static_cast<int>(std::lround(*period / step))) : 0;
  const double per_step = period ? round / *period : 1 / step;
  Numbering result = {std::vector<std::int32_t>(values.size()), 0};
  int place = 0;
  for (std::size_t k = 0; k < stops.size(); ++k) {
    // Counting from the ray before keeps jitter from leaving one place empty and putting two rays in the next.
    const double here = stops[k].value * per_step;
    const bool is_first = k == 0 || stops[k].line != stops[k - 1].line;
    const double gap = is_first ? here : here - stops[k - 1].value * per_step;
    const int steps = static_cast<int>(gap + 0.5);  // NOLINT(bugprone-incorrect-roundings): it is not negative.
    place = is_first ? steps : place + std::max(steps, gap > kSameRay ? 1 : 0);
    place = std::clamp(place, static_cast<int>(here - kFurthest + 1), static_cast<int>(here + kFurthest));
    const int number = round > 0 && place >= round ? place % round : place;
    result.numbers[stops[k].ray] = number;
    result.count = std::max<std::size_t>(result.count, number + 1);
  }
  return result;
}

}  // namespace rangeseg
