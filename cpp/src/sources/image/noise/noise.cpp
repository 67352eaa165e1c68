#include "sources/image/noise/noise.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>
#include <utility>

#include "sources/image/noise/slow_error.hpp"

namespace rangeseg {
namespace {

/// A block this many times rougher than the noise holds an edge or a spike.
constexpr float kRough = 5;
/// A block whose bend outweighs its roughness by more than this is curved, and says nothing of the noise.
constexpr float kCurved = 12;
constexpr std::size_t kFewestBlocks = 4;

/// Working values are floats of about unit size.
constexpr double kLeastVariance = 1e-14;

void fill_known(const Grid& grid, const Image& image, std::span<const float> known, std::span<float> variance,
                std::span<Tile> precision) {
  const Lattice& lattice = grid.lattice();
  for (int cell = 0; cell < lattice.size(); ++cell) {
    double sum = 0;
    int given = 0;
    if (!precision.empty()) precision[cell].values.fill(1 / variance[cell]);
    for (unsigned left = grid.valid[cell]; left != 0; left &= left - 1) {
      const int pixel = std::countr_zero(left);
      const std::size_t row = grid.source(lattice.row(cell) * kCellSide + pixel / kCellSide);
      const std::size_t column = grid.source(lattice.column(cell) * kCellSide + pixel % kCellSide);
      const double sigma = known[known.size() == 1 ? 0 : row * image.columns() + column] / grid.placement.scale;
      if (!(sigma > 0 && sigma < 1)) continue;
      const double own =
          std::max(square(grid.central ? sigma * square(grid.w[cell].values[pixel]) : sigma), kLeastVariance);
      if (!precision.empty()) precision[cell].values[pixel] = static_cast<float>(1 / own);
      sum += own;
      ++given;
    }
    if (given > 0) variance[cell] = static_cast<float>(sum / given);
  }
}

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

/// The roughness of a summary, in units of the cells' variance.
/// Nothing if too few blocks are flat and under `ceiling`, above which roughness is shape rather than noise.
std::optional<double> measure_scale(const Summary& summary, int cells, const Lattice& lattice,
                                    std::span<const float> variance, double ceiling) {
  std::vector<float> roughness;
  each_block(summary, cells, lattice, variance, [&](int block, float unit) {
    if (summary.roughness[block] < ceiling * unit && summary.bend[block] <= kCurved * summary.roughness[block]) {
      roughness.push_back(summary.roughness[block] / unit);
    }
  });
  if (roughness.size() < kFewestBlocks) return std::nullopt;
  return lowest_level(roughness);
}

void drop_rough(Summary& summary, int cells, const Lattice& lattice, std::span<const float> variance, double level) {
  const auto limit = static_cast<float>(kRough * level);
  each_block(summary, cells, lattice, variance, [&](int block, float unit) {
    summary.w[block] = summary.roughness[block] <= limit * unit ? summary.w[block] : kNothing;
  });
}

/// The level of the cells' roughness over the law, from a few of them.
double finest_level(const Grid& grid, std::span<const float> variance) {
  constexpr int kSampled = 150;
  std::vector<float> ratios;
  for (int cell = 0; cell < grid.lattice().size(); cell += grid.lattice().size() / kSampled | 1) {
    if (const float ratio = grid.cells.roughness[cell] / variance[cell]; std::isfinite(ratio)) ratios.push_back(ratio);
  }
  return ratios.empty() ? 0 : lowest_level(ratios);
}

/// From the roughness of the means of 4 x 4 samples, and of 16 x 16.
Spectrum spectrum_of(double middle, double wide, const NoiseLaw& law) {
  // A cell's two tilts have nearly the power of the middle wavelength, and its three bends lie nearer the finest.
  constexpr double kTiltShare = 0.8;
  // The wide measure sees about a third of the waves that are longer than the middle ones.
  constexpr double kLongWaves = 3;
  constexpr double kTerracedByChance = 0.15;
  const double tilt = std::max(1.0, kCellPixels * middle * kTiltShare);
  const double bend = std::sqrt(std::sqrt(tilt));
  const double energy = 10 + 3 * bend + 2 * tilt;
  return {.within = energy / (kCellPixels - 1),
          .within_freedom = square(energy) / (10 + 3 * square(bend) + 2 * square(tilt)),
          // Rounding that no noise dithers moves a whole cell.
          .between = std::max(middle + kLongWaves * (wide - middle / kCellPixels), law.rounded / 2),
          .power = square(kCellPixels) * wide,
          .bias = square(std::max(law.constant, law.terraced - kTerracedByChance)) * law.rounded +
                  square(std::numeric_limits<float>::epsilon()) / law.level};
}

}  // namespace

void Noise::measure(Grid& grid, const Image& image, std::span<const float> known) {
  law = NoiseLaw::measure(grid);
  apply_law(grid);
  precision.resize(known.size() > 1 ? variance.size() : 0);
  if (!known.empty()) fill_known(grid, image, known, variance, precision);
  scale_ = grid.placement.scale;
  finest_ = finest_level(grid, variance);
  sift_cells(grid);
  measure_spectrum(grid);
}

bool Noise::carry_over(Grid& grid) {
  constexpr double kSameWithin = 1.5;
  const double ratio = grid.placement.scale / std::exchange(scale_, grid.placement.scale);
  law.level *= std::pow(ratio, grid.central ? 2 - law.power : -2);
  law.quantum /= ratio;
  apply_law(grid);
  const double finest = finest_level(grid, variance);
  if (!(finest < kSameWithin * finest_ && finest_ < kSameWithin * finest)) return false;
  sift_cells(grid);
  return true;
}

void Noise::apply_law(const Grid& grid) {
  mean_w = grid.cells.w;
  variance.resize(grid.lattice().size());
  law.evaluate(grid, variance);
}

void Noise::sift_cells(Grid& grid) {
  drop_rough(grid.cells, 1, grid.lattice(), variance, 1);
  blocks.summarize(grid.cells, grid.z_is_one);
}

void Noise::measure_spectrum(const Grid& grid) {
  // The power spectrum at wavelengths of 10 and 40 samples; the law is that at 2.5. Above these ceilings it is relief.
  constexpr double kMiddleCeiling = 100;
  constexpr double kWideCeiling = 1.5;  // Times the variance of a pixel.
  const Lattice& lattice = grid.lattice();
  const double white = 1.0 / kCellPixels;
  const double middle =
      std::max(white, measure_scale(blocks, kCellSide, lattice, variance, kMiddleCeiling).value_or(0));
  drop_rough(blocks, kCellSide, lattice, variance, middle);
  double wide = 0;
  if (grid.step == 1) {
    // With no flat window to measure, a spectrum that has risen so far is taken to rise as a Gaussian blur's does.
    const double rise = std::min(5.0, std::sqrt(middle / white));
    // A window with rough blocks in it may span a ledge.
    windows.fewest_samples = kCellPixels - 1;
    windows.summarize(blocks, grid.z_is_one);
    wide = measure_scale(windows, kCellPixels, lattice, variance, kWideCeiling * (1 + middle))
               .value_or(middle / kCellPixels * rise);
  }
  spectrum = spectrum_of(middle, std::max(wide, middle / kCellPixels), law);

  std::vector<float> block_variance(blocks.lattice.size());
  each_block(blocks, kCellSide, lattice, variance, [&](int block, float unit) { block_variance[block] = unit; });
  const std::optional<double> warp = grid.step < kCellSide
                                         ? measure_warp(grid, blocks, kCellPixels, block_variance, spectrum)
                                         : measure_warp(grid, grid.cells, kCellSide, variance, spectrum);
  spectrum.warp = warp.value_or(0);
  spectrum.has_flat_reference = warp.has_value();
}

NoiseModel Noise::report(const Grid& grid) const {
  // At w = 1, an error in w is one in working length.
  const double unit = std::sqrt(law.level) * grid.placement.scale;
  const double total = spectrum.total();
  return {.range = grid.central ? grid.placement.scale : 0,
          .sigma = unit * std::sqrt(total),
          .exponent = grid.central ? 2 - law.power / 2 : 0,
          .lateral = unit * std::sqrt(total * law.lateral),
          .quantum = law.quantum * grid.placement.scale,
          .correlation = std::max(1.0, spectrum.power / total) * square(grid.step),
          .warp = unit * std::sqrt(spectrum.warp)};
}

}  // namespace rangeseg
