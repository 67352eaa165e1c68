#include "sources/image/noise/line_offsets.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/statistics.hpp"
#include "sources/image/noise/noise_law.hpp"

namespace rangeseg {
namespace {

/// A run is so many cells along a band of four lines, each the second from the last so that no blur links them.
constexpr int kRun = 16;
constexpr int kApart = 2;
/// These find an offset of a tenth of the noise.
constexpr int kEnoughRuns = 300;
/// Where the lines lie far apart, most runs may have a crease in them.
constexpr double kClean = 0.2;
/// The mean square of normal values is 16 times that quantile of their squares. This allows twice as much.
constexpr double kMostOverClean = 32;

double offset_variance(const Grid& grid, std::span<const float> variance, int axis) {
  const Lattice& lattice = grid.lattice();
  const std::vector<float>& pattern = grid.cells.line_cubic[axis];
  const int bands = axis == 0 ? lattice.rows : lattice.columns;
  const int length = axis == 0 ? lattice.columns : lattice.rows;
  const int runs = std::max(1, length / (kRun * kApart));
  std::vector<float> means;
  double noise = 0;
  for (int run = 0; run < bands * runs; run += bands * runs / kEnoughRuns | 1) {
    const int band = run % bands;
    float sum = 0, squares = 0, n = 0;
    for (int k = run / bands * kRun * kApart, end = std::min(length, k + kRun * kApart); k < end; k += kApart) {
      const int cell = axis == 0 ? lattice.at(band, k) : lattice.at(k, band);
      if (grid.usable[cell] != kWholeCell || !(grid.cells.finest[cell] < kRough * variance[cell])) continue;
      const float value = pattern[cell] / std::sqrt(variance[cell]);
      sum += value;
      squares += value * value;
      n += 1;
    }
    if (2 * n < kRun) continue;
    means.push_back(square(sum / n));
    // The pattern has a little more noise than the finest level, unless a ledge runs through it.
    noise += std::clamp((squares - sum * sum / n) / (n - 1), 1.0F, kRough) / n;
  }
  if (means.empty()) return 0;
  noise /= static_cast<double>(means.size());
  // Creases of every size would draw the mean up without end.
  const double most = kMostOverClean * quantile<float>(means, kClean);
  const double excess = std::min(mean_of_squares(means, kClean), most) - noise;
  return excess > kSignificant * noise * std::sqrt(2.0 / static_cast<double>(means.size())) ? excess / kCellSide : 0;
}

}  // namespace

std::array<double, 2> measure_line_offsets(const Grid& grid, std::span<const float> variance) {
  return {offset_variance(grid, variance, 0), offset_variance(grid, variance, 1)};
}

}  // namespace rangeseg
