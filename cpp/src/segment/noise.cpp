#include "segment/noise.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>

#include "base/statistics.hpp"
#include "segment/tune.hpp"
#include "segment/warp.hpp"

namespace rangeseg {
namespace {

constexpr float kNothing = std::numeric_limits<float>::quiet_NaN();
/// A block this many times rougher than the noise holds an edge or a spike.
constexpr float kRough = 5;
/// A block whose bend outweighs its roughness by more than this is curved, and says nothing of the noise.
constexpr float kCurved = 12;
constexpr std::size_t kFewestBlocks = 4;

void fill_known(const Grid& grid, const Image& image, std::span<const float> known, std::span<float> variance) {
  const Lattice& lattice = grid.lattice();
  for (int cell = 0; cell < lattice.size(); ++cell) {
    double sum = 0;
    int given = 0;
    for (unsigned left = grid.valid[cell]; left != 0; left &= left - 1) {
      const int pixel = std::countr_zero(left);
      const std::size_t row = grid.source(lattice.row(cell) * kCellSide + pixel / kCellSide);
      const std::size_t column = grid.source(lattice.column(cell) * kCellSide + pixel % kCellSide);
      const double sigma = known[known.size() == 1 ? 0 : row * image.columns() + column] / grid.placement.scale;
      if (!(sigma > 0 && sigma < 1)) continue;
      sum += square(grid.central ? sigma * square(grid.w[cell].values[pixel]) : sigma);
      ++given;
    }
    if (given > 0) variance[cell] = std::max(static_cast<float>(sum / given), 1e-20F);
  }
}

/// The noise that a summary shows, in units of the cells' variance.
struct Scale {
  double roughness;
  double bend;
};

/// Calls visit(block, the variance of the cell in its middle) for each block, whose side is `cells` cells.
template <class Visit>
void each_block(const Summary& summary, int cells, const Lattice& lattice, std::span<const float> variance,
                const Visit& visit) {
  for (int row = 0; row < summary.lattice.rows; ++row) {
    for (int column = 0; column < summary.lattice.columns; ++column) {
      visit(summary.lattice.at(row, column), variance[lattice.at(row * cells + cells / 2, column * cells + cells / 2)]);
    }
  }
}

/// Nothing if too few blocks are flat and under `ceiling`, above which roughness is shape rather than noise.
std::optional<Scale> measure_scale(const Summary& summary, int cells, const Lattice& lattice,
                                   std::span<const float> variance, double ceiling) {
  std::vector<float> roughness;
  std::vector<float> bend;
  each_block(summary, cells, lattice, variance, [&](int block, float unit) {
    if (summary.roughness[block] < ceiling * unit && summary.bend[block] <= kCurved * summary.roughness[block]) {
      roughness.push_back(summary.roughness[block] / unit);
      bend.push_back(summary.bend[block] / unit);
    }
  });
  if (roughness.size() < kFewestBlocks) return std::nullopt;
  DEBUG("scale %d n %zu ", cells, roughness.size());
  // A bend has only three degrees of freedom, whose median is 0.79 of their mean.
  return Scale{lowest_level(roughness), quantile<float>(bend, 0.5) / 0.79};
}

void drop_rough(Summary& summary, int cells, const Lattice& lattice, std::span<const float> variance, double level) {
  const auto limit = static_cast<float>(kRough * level);
  each_block(summary, cells, lattice, variance, [&](int block, float unit) {
    summary.w[block] = summary.roughness[block] <= limit * unit ? summary.w[block] : kNothing;
  });
}

}  // namespace

void Noise::measure(Grid& grid, const Image& image, std::span<const float> known) {
  const Lattice& lattice = grid.lattice();
  law = NoiseLaw::measure(grid);
  mean_w = grid.cells.w;
  variance.resize(lattice.size());
  law.evaluate(grid, variance);
  if (!known.empty()) fill_known(grid, image, known, variance);

  // The power spectrum at three wavelengths, each four times the last: 2.5, 10 and 40 pixels.
  drop_rough(grid.cells, 1, lattice, variance, 1);
  blocks.summarize(grid.cells, grid.z_is_one);
  const Scale white = {1.0 / kCellPixels, 1.0 / kCellPixels};
  const Scale middle = measure_scale(blocks, kCellSide, lattice, variance, TUNE(CEIL1, 100)).value_or(white);
  const double between = std::max(middle.roughness, white.roughness);
  drop_rough(blocks, kCellSide, lattice, variance, between);
  windows.summarize(blocks, grid.z_is_one);
  const Scale level = {between / kCellPixels, between / kCellPixels};
  const Scale wide = grid.step > 1 ? level :
      measure_scale(windows, kCellPixels, lattice, variance, TUNE(CEIL2, 1.5) * (1 + between)).value_or(level);
  DEBUG("\nlaw sd %.3g power %.2f lateral %.2f rounded %.2f const %.2f | P4 %.2f B4 %.2f P16 %.2f B16 %.2f\n", std::sqrt(law.level), law.power, law.lateral, law.rounded, law.constant, 16 * middle.roughness, 16 * middle.bend, 256 * wide.roughness, 256 * wide.bend);

  std::vector<float> block_variance(blocks.lattice.size());
  each_block(blocks, kCellSide, lattice, variance, [&](int block, float unit) { block_variance[block] = unit; });
  const double tilt = std::max(1.0, kCellPixels * between * TUNE(TILT, 0.8));
  const double bend = std::sqrt(std::sqrt(tilt));
  const double energy = 10 + 3 * bend + 2 * tilt;
  spectrum = {};
  spectrum.within = energy / (kCellPixels - 1);
  spectrum.within_freedom = square(energy) / (10 + 3 * square(bend) + 2 * square(tilt));
  const double long_waves = std::max(0.0, wide.roughness - between / kCellPixels);
  spectrum.between = std::max(between + TUNE(LONG, 3) * long_waves, law.rounded / 2);
  spectrum.power = std::max(kCellPixels * between, square(kCellPixels) * wide.roughness);
  const std::optional<double> warp = grid.step < kCellSide ? measure_warp(grid, blocks, kCellPixels, block_variance, spectrum)
                                        : measure_warp(grid, grid.cells, kCellSide, variance, spectrum);
  spectrum.warp = warp.value_or(0);
  spectrum.is_attested = warp.has_value();
  spectrum.bias = square(law.constant) * law.rounded + square(std::numeric_limits<float>::epsilon()) / law.level;
  DEBUG("within %.2f dof %.1f between %.3f power %.1f warp %.3f bias %.3f\n", spectrum.within, spectrum.within_freedom, spectrum.between, spectrum.power, spectrum.warp, spectrum.bias);
}

NoiseModel Noise::report(const Grid& grid) const {
  // At w = 1, an error in w is one in working length.
  const double unit = std::sqrt(law.level) * grid.placement.scale;
  const double total = spectrum.within * (kCellPixels - 1) / kCellPixels + spectrum.between;
  return {.range = grid.central ? grid.placement.scale : 0,
          .sigma = unit * std::sqrt(total),
          .exponent = grid.central ? 2 - law.power / 2 : 0,
          .lateral = unit * std::sqrt(total * law.lateral),
          .quantum = unit * std::sqrt(12 * law.rounded),
          .correlation = std::max(1.0, spectrum.power / total) * square(grid.step),
          .warp = unit * std::sqrt(spectrum.warp)};
}

}  // namespace rangeseg
