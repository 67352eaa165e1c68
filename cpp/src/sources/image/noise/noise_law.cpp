#include "sources/image/noise/noise_law.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/numbers.hpp"
#include "base/statistics.hpp"
#include "sources/image/noise/staircase.hpp"

namespace rangeseg {
namespace {

/// Cells sampled: the law has three parameters, and these fix its level to about 1%.
constexpr int kSampledCells = 1500;
/// Bins of w half an octave wide, about the typical w of 1, and of tan^2(incidence) by these bounds.
constexpr int kRangeBins = 16;
constexpr std::array<float, 3> kSlopeBounds = {0.3F, 1.2F, 4.5F};
constexpr int kSlopeBins = kSlopeBounds.size() + 1;
constexpr std::size_t kFewestInBin = 6;
/// A step this many times the file's unit is the sensor's own.
constexpr double kCoarser = 1.5;
/// One in so many of those is enough to fix the step of rounding.
constexpr int kCellsPerStep = 3;
/// Among clutter or many spikes, this share of the cells may be all that is clean.
constexpr double kFewClean = 0.005;
/// Beyond 84 degrees a cell is more likely a depth jump than a surface.
constexpr float kSteepest = 100;
/// Working coordinates are floats of about unit size, and a residual is a few operations on them.
constexpr double kFloatError = 1.5e-6;

/// tan^2(incidence) at a cell. A depth jump is a ridge one cell wide in the slopes, which the medians remove.
float steepness(const float* slope, int stride, float unit) {
  const float smooth = std::min(middle_of_three(slope[-1], slope[0], slope[1]),
                                middle_of_three(slope[-stride], slope[0], slope[stride]));
  return std::min(smooth / (unit * unit), kSteepest);
}

/// Whether each row of a whole cell has one value, or each column.
bool is_terrace(const Tile& w) {
  const float error = static_cast<float>(kFloatError) * std::abs(w.values[0]);
  const auto agree = [&](const auto& first_of_line) {
    for (int k = 1; k < kCellPixels; ++k) {
      if (!(std::abs(w.values[k] - w.values[first_of_line(k)]) <= error)) return false;
    }
    return true;
  };
  return agree([](int k) { return k - k % kCellSide; }) || agree([](int k) { return k % kCellSide; });
}

/// A filled-in value says nothing of the sensor's noise. Terraces stay only if rounding to this step can hide it.
void drop_terraces(std::vector<float>& roughness, double step) {
  if (std::ranges::find(roughness, 0.0F) == roughness.end()) return;
  std::vector<float> noisy = roughness;
  std::erase(noisy, 0.0F);
  if ((noisy.empty() ? 0 : lowest_level(noisy)) >= square(step)) roughness = std::move(noisy);
}

struct Bin {
  /// 0 for a terrace.
  std::vector<float> roughness;
  double octaves = 0;
  double steepness = 0;
};

/// The measured level in one bin.
struct Level {
  double octaves;
  double steepness;
  double variance;
  double weight;
};

/// Robust least squares on the logarithms, for each of a ladder of lateral gains.
void fit_law(const std::vector<Level>& levels, NoiseLaw& law) {
  constexpr std::array<double, 12> kLaterals = {0, 0.05, 0.1, 0.2, 0.35, 0.6, 1, 2, 5, 15, 50, 200};
  constexpr double kUsualPower = 1.5;  // Between triangulation and time of flight, where the image spans one range.
  constexpr double kPriorWeight = 0.3;
  constexpr double kOutlying = 0.5;  // Octaves of variance at which a bin counts half.
  constexpr double kClearlyLess = 0.9;
  constexpr double kFewCells = 0.05;
  double cells = 0;
  for (const Level& level : levels) cells += level.weight;
  double least_cost = kInfinity;
  std::vector<double> logs(levels.size());
  for (const double lateral : kLaterals) {
    for (std::size_t k = 0; k < levels.size(); ++k) {
      logs[k] = rough_log2(static_cast<float>(levels[k].variance / (1 + lateral * levels[k].steepness)));
    }
    Vector<2> line = Vector<2>::Zero();
    double cost = 0;
    for (int round = 0; round < 4; ++round) {
      Matrix<2> normal{{0, 0}, {0, kPriorWeight}};
      Vector<2> pull(0, kPriorWeight * kUsualPower);
      cost = 0;
      for (std::size_t k = 0; k < levels.size(); ++k) {
        const Vector<2> terms(1, levels[k].octaves);
        const double miss = round == 0 ? 0 : std::abs(logs[k] - line.dot(terms)) / kOutlying;
        const double weight = levels[k].weight / (1 + miss * miss);
        normal += weight * terms * terms.transpose();
        pull += weight * logs[k] * terms;
        cost += levels[k].weight * miss * miss / (1 + miss);
      }
      line[1] = std::clamp((normal.inverse() * pull)[1], -1.0, 4.5);
      line[0] = (pull[0] - normal(0, 1) * line[1]) / normal(0, 0);
    }
    // A lateral term has to earn its place, or one bin of edges would set it.
    if (cost < kClearlyLess * least_cost - kFewCells * cells) {
      least_cost = cost;
      law.level = rough_exp2(static_cast<float>(line[0]));
      law.power = line[1];
      law.lateral = lateral;
    }
  }
}

}  // namespace

NoiseLaw NoiseLaw::measure(const Grid& grid) {
  const Summary& cells = grid.cells;
  const int size = cells.lattice.size();
  const auto usable = static_cast<int>(std::ranges::count_if(cells.finest, [](float finest) { return finest >= 0; }));
  int stride = std::max(1, usable / kSampledCells);
  while (stride > 1 && std::gcd(stride, cells.lattice.stride()) > 1) ++stride;

  std::array<std::array<Bin, kSlopeBins>, kRangeBins> bins;
  std::array<Staircase, kRangeBins> stairs;
  double sampled = 0;
  int terraces = 0;
  NoiseLaw law;
  for (int cell = 0; cell < size; cell += stride) {
    if (!std::isfinite(cells.finest[cell])) continue;
    const float w = cells.w[cell];
    const float octaves = grid.central ? rough_log2(w) : 0;
    const float steep = steepness(&cells.slope[cell], cells.lattice.stride(), grid.central ? w : 1);
    const int range_bin = std::clamp(static_cast<int>(std::lround(2 * octaves)) + kRangeBins / 2, 0, kRangeBins - 1);
    Bin& bin = bins[range_bin][std::ranges::count_if(kSlopeBounds, [&](float bound) { return steep > bound; })];
    bin.roughness.push_back(is_terrace(grid.w[cell]) ? 0 : cells.finest[cell]);
    terraces += static_cast<int>(bin.roughness.back() == 0);
    bin.octaves += octaves;
    bin.steepness += steep;
    sampled += 1;
    if (usable < kSampledCells || static_cast<int>(sampled) % kCellsPerStep == 0)
      stairs[range_bin].add(grid.w[cell], w);
  }

  const double floor = square(kFloatError) + square(grid.rounding) / 12;
  std::vector<Level> levels;
  double counted = 0;
  double nearest = 1;
  double quantum_at = 1;
  for (int range_bin = 0; range_bin < kRangeBins; ++range_bin) {
    const Staircase::Step step = stairs[range_bin].step();
    if (step.size > 0 && std::abs(range_bin - kRangeBins / 2) / 2.0 < nearest) {
      nearest = std::abs(range_bin - kRangeBins / 2) / 2.0;
      law.quantum = step.size;
      quantum_at = grid.central ? step.at : 1;
    }
    for (Bin& bin : bins[range_bin]) {
      const auto binned = static_cast<double>(bin.roughness.size());
      // An image that is mostly terraces may be exact.
      if (2 * terraces < sampled) drop_terraces(bin.roughness, step.size);
      const auto count = static_cast<double>(bin.roughness.size());
      if (count < std::clamp(sampled / 8, 1.0, double{kFewestInBin})) continue;
      const double octaves = bin.octaves / binned;
      const double stored_step = grid.quantum * std::exp2(2 * octaves);
      const double rounded = square(std::max(step.size, stored_step)) / 12;
      double level = lowest_level(bin.roughness);
      if (level > square(kCoarsestNoise * grid.pitch / grid.step) * std::exp2(2 * octaves))
        level = lowest_level(bin.roughness, kFewClean);
      const double variance = std::max({level, rounded, floor * std::exp2(2 * octaves)});
      levels.push_back({octaves, bin.steepness / binned, variance, count});
      law.rounded += count * rounded / variance;
      if (step.size > kCoarser * stored_step) law.stored += count * square(stored_step) / 12 / variance;
      counted += count;
    }
  }
  law.level = std::max(floor, square(grid.quantum) / 12);
  if (levels.empty()) return law;
  fit_law(levels, law);
  law.power = grid.central ? law.power : 0;
  for (const Level& level : levels) law.usual_incidence += law.lateral * level.steepness * level.weight / counted;
  law.rounded /= counted;
  law.stored /= counted;
  // The step grows with range as the noise does.
  law.quantum = std::max(law.quantum / std::pow(quantum_at, law.power / 2), grid.quantum);
  return law;
}

void NoiseLaw::evaluate(const Grid& grid, std::span<float> variance) const {
  constexpr float kMostOctaves = 40;  // Keeps variances, and their inverses, well inside a float.
  const int stride = grid.lattice().stride();
  const float* w = grid.cells.w.data();
  const float* slope = grid.cells.slope.data();
  const bool central = grid.central;
  const auto scale = static_cast<float>(level), exponent = static_cast<float>(power),
             gain = static_cast<float>(lateral);
  const auto floor = static_cast<float>(square(kFloatError) + square(grid.rounding) / 12);
  const int end = grid.lattice().size() - stride;
  for (int cell = stride; cell < end; ++cell) {
    const float unit = central && w[cell] > 0 ? w[cell] : 1;
    const float steep = steepness(slope + cell, stride, unit);
    const float by_range = rough_exp2(std::min(std::max(exponent * rough_log2(unit), -kMostOctaves), kMostOctaves));
    variance[cell] = std::max(scale * by_range * (1 + gain * steep), floor * unit * unit * (1 + steep / 4));
  }
}

}  // namespace rangeseg
