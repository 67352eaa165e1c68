#include "robust/rounding.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/numbers.hpp"

namespace rangeseg::robust {
namespace {

/// The values that one coordinate takes.
struct Levels {
  /// Infinite if there is just one.
  double step = kInfinity;
  std::size_t occupied = 1;
  /// From the lowest to the highest, occupied or not.
  double count = 1;
};

/// Nothing unless each gap between the values is a multiple of the smallest.
std::optional<Levels> levels_of(const Points& points, int axis) {
  constexpr double kSlack = 0.05;  // of a step; lets through rounded values that were then stored as float32
  std::vector<double> values(points.size());
  std::ranges::transform(points, values.begin(), [axis](const Vector3& p) { return p[axis]; });
  std::ranges::sort(values);
  std::vector<double> gaps;
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (values[i] > values[i - 1]) gaps.push_back(values[i] - values[i - 1]);
  }
  if (gaps.empty()) return Levels{};
  // Each gap refines the step for the wider ones.
  std::ranges::sort(gaps);
  Levels out{gaps[0], gaps.size() + 1};
  double span = 0;
  for (const double gap : gaps) {
    const double steps = std::round(gap / out.step);
    if (std::abs(gap / out.step - steps) > kSlack) return std::nullopt;
    span += gap;
    out.count += steps;
    out.step = span / (out.count - 1);
  }
  return out;
}

}  // namespace

std::optional<double> lattice_step(const WorkingPoints& cloud) {
  constexpr std::size_t kSample = 256;
  constexpr std::size_t kFewestLevels = 8;  // fewer are as likely the round sizes of a design
  const Points sample = thinned(cloud.points, kSample);
  std::array<Levels, 3> levels;
  for (int axis = 0; axis < 3; ++axis) {
    const std::optional<Levels> found = levels_of(sample, axis);
    if (!found) return std::nullopt;
    levels[axis] = *found;
  }
  std::ranges::sort(levels, {}, &Levels::occupied);
  if (levels[1].occupied < kFewestLevels) return std::nullopt;

  // Points that fill a lattice and never coincide were taken at its nodes, as a height map's are, and not moved there.
  constexpr double kFilled = 0.25;
  constexpr double kFewRepeats = 1.01;
  const auto distinct = static_cast<double>(cloud.points.size());
  const auto given =
      static_cast<double>(std::ssize(cloud.index) - std::ranges::count(cloud.index, WorkingPoints::kMissing));
  std::ranges::sort(levels, {}, &Levels::count);
  const double nodes = levels[1].count * levels[2].count;
  if (distinct > kFilled * nodes && given < kFewRepeats * distinct) return std::nullopt;
  return std::ranges::min(levels, {}, &Levels::step).step;
}

std::optional<double> terrace_step(const Consensus& consensus) {
  constexpr double kCoarsest = 0.1;  // of the working unit; planes farther apart are planes of their own
  constexpr int kFewestOnTerrace = 3;
  if (consensus.variance > square(kRounding)) return std::nullopt;
  double step = kCoarsest;
  for (const std::uint32_t i : consensus.outliers()) step = std::min(step, std::abs(consensus.residuals[i].error));
  const auto on_terrace = [&](const Residual& r) {
    return std::abs(std::abs(r.error) - step) < kRounding + 0.01 * step;
  };
  if (step == kCoarsest || std::ranges::count_if(consensus.residuals, on_terrace) < kFewestOnTerrace)
    return std::nullopt;
  return step;
}

double shared_rounding_variance(const Problem& problem, const Consensus& consensus) {
  constexpr std::size_t kProbes = 256;
  if (problem.rounding.empty()) return 0;
  const Points feet = consensus.feet(kProbes);
  const Matrix<3> spread = scatter(feet);
  double total = 0;
  for (const Vector3& step : problem.rounding) {
    // The mean error is a sawtooth of the true position. Noise of variance s damps its first harmonic, and so its
    // variance, by exp(-4 pi^2 s / step^2).
    const double own = step.squaredNorm() / 12;
    const double dither = std::max(consensus.variance - own, 0.0);
    const double sawtooth = own * std::exp(-square(kTurn) * dither / step.squaredNorm());
    // Over m teeth, all but one cancel.
    const Vector3 way = step.normalized();
    const double teeth = 1 + std::sqrt(way.dot(spread * way) / own);
    double facing = 0;
    for (const Vector3& foot : feet) facing += square(way.dot(consensus.model().gradient(foot).normalized()));
    total += facing / static_cast<double>(feet.size()) * sawtooth / square(teeth);
  }
  return total;
}

}  // namespace rangeseg::robust
