#include "sources/image/noise/image_noise.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "base/pages.hpp"
#include "sources/image/noise/blur.hpp"
#include "sources/image/noise/line_offsets.hpp"
#include "sources/image/noise/local_level.hpp"
#include "sources/image/noise/slow_error.hpp"
#include "sources/image/noise/spikes.hpp"

namespace rangeseg {
namespace {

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

/// The level of the cells' roughness over their variance, from a few of them.
double roughness_level(const Grid& grid, std::span<const float> variance) {
  constexpr int kSampled = 300;
  std::vector<float> ratios;
  for (int cell = 0; cell < grid.lattice().size(); cell += grid.lattice().size() / kSampled | 1) {
    if (const float ratio = grid.cells.roughness[cell] / variance[cell]; std::isfinite(ratio)) ratios.push_back(ratio);
  }
  return ratios.empty() ? 0 : lowest_level(ratios);
}

ErrorModel with_rounding(ErrorModel errors, const NoiseLaw& law) {
  errors.rounded = law.rounded;
  errors.stored = law.stored;
  errors.precision = square(std::numeric_limits<float>::epsilon()) / law.level;
  // Rounding that no noise dithers moves a whole cell.
  errors.between = std::max(errors.between, errors.undithered());
  return errors;
}

}  // namespace

void ImageNoise::measure(Grid& grid, const Image& image, std::span<const float> known) {
  law = NoiseLaw::measure(grid);
  apply_law(grid);
  precision.resize(known.size() > 1 ? variance.size() : 0);
  if (!known.empty()) fill_known(grid, image, known, variance, precision);
  scale_ = grid.placement.scale;
  roughness_ = roughness_level(grid, variance);

  errors = {.lines = measure_line_offsets(grid, variance)};
  find_smooth_cells(grid);
  errors = with_rounding(with_blur(errors, grid, smooth_w_, variance, &blocks), law);
  const std::optional<SlowError> slow = measure_slow_error(grid, smooth_w_, variance, blocks, errors);
  if (slow) {
    errors.has_flat_reference = true;
    errors.slow = slow->slow;
    errors.sill = slow->sill;
    // A blur's width is only inferred from small scales. Flat areas with no slow error show its power directly, unless
    // they stray by so much more that it is relief.
    constexpr double kMostChange = 2;
    if (errors.is_blurred() && errors.slow == 0)
      errors.power *= std::clamp(1 + slow->unshared, 1 / kMostChange, kMostChange);
  } else {
    // With no flat area, the roughness of the blocks may be that of a free form.
    errors = with_rounding(with_blur(errors, grid, smooth_w_, variance, nullptr), law);
  }
}

bool ImageNoise::carry_over(Grid& grid) {
  constexpr double kSameWithin = 1.5;
  const double ratio = grid.placement.scale / std::exchange(scale_, grid.placement.scale);
  law.level *= std::pow(ratio, grid.central ? 2 - law.power : -2);
  law.quantum /= ratio;
  make_room(variance, grid.lattice().size());
  law.evaluate(grid, variance);
  const double roughness = roughness_level(grid, variance);
  if (!(roughness < kSameWithin * roughness_ && roughness_ < kSameWithin * roughness)) return false;
  apply_law(grid);
  find_smooth_cells(grid);
  return true;
}

void ImageNoise::apply_law(Grid& grid) {
  make_room(variance, grid.lattice().size());
  law.evaluate(grid, variance);
  if (leave_out_spikes(grid, variance)) {
    law = NoiseLaw::measure(grid);
    law.evaluate(grid, variance);
  }
  raise_to_local_level(grid, variance);
}

void ImageNoise::find_smooth_cells(const Grid& grid) {
  // The offsets of a cell's lines fall into one of its ten rough patterns, which may be three deviations out.
  const double offsets = 9 * kCellSide * (errors.lines[0] + errors.lines[1]) / 10;
  const auto limit = static_cast<float>(kRough + offsets);
  refill(smooth_w_, grid.cells.w.size(), kNothing);
  for (std::size_t cell = 0; cell < variance.size(); ++cell)
    smooth_w_[cell] = grid.cells.roughness[cell] <= limit * variance[cell] ? grid.cells.w[cell] : kNothing;
  blocks.summarize(grid.cells, smooth_w_, grid.z_is_one);
}

NoiseModel ImageNoise::report(const Grid& grid, const ErrorModel& model) const {
  // At w = 1, an error in w is one in working length.
  const double unit = std::sqrt(law.level) * grid.placement.scale;
  const double total = model.total();
  return {.range = grid.central ? grid.placement.scale : 0,
          .sigma = unit * std::sqrt(total),
          .exponent = grid.central ? 2 - law.power / 2 : 0,
          .lateral = unit * std::sqrt(total * law.lateral),
          .quantum = law.quantum * grid.placement.scale,
          .correlation = model.correlation() * square(grid.step),
          .warp = unit * std::sqrt(model.slow / grid.step),
          .blur = model.blur * grid.step,
          .row_offset = unit * std::sqrt(model.lines[0]),
          .column_offset = unit * std::sqrt(model.lines[1]),
          .drift = unit * std::sqrt(model.sill)};
}

}  // namespace rangeseg
