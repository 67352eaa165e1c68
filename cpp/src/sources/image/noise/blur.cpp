#include "sources/image/noise/blur.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

#include "base/statistics.hpp"
#include "sources/image/noise/noise_law.hpp"

namespace rangeseg {
namespace {

/// The widths tried, in samples. A narrower blur is as good as white, and a wider one is left to the slow error.
constexpr double kNarrowest = 0.35;
constexpr double kWidest = 3;
constexpr int kWidths = 48;

/// What blurred noise of unit variance gives each of the measures.
struct Response {
  explicit Response(double blur) : width(blur), along(energies(1)) {
    const auto& [e0, e1, e2, e3] = along;
    cubic = e1 * e2;
    finer = (e2 * e2 + 2 * e1 * e3 + 2 * e2 * e3 + e3 * e3) / 6;
    const auto [m0, m1, m2, m3] = energies(kCellSide);
    block = (2 * m0 * m3 + 2 * m1 * m2 + m2 * m2 + 2 * m1 * m3 + 2 * m2 * m3 + m3 * m3) / 10;
  }

  /// In one dimension: the variance of each orthonormal polynomial on the means of four runs of so many samples.
  [[nodiscard]] std::array<double, kCellSide> energies(int run) const {
    std::array<double, kCellSide> result = {};
    for (int i = 0; i < kCellSide * run; ++i) {
      for (int j = 0; j < kCellSide * run; ++j) {
        const double shared = std::exp(-square((i - j) / (2 * width))) / square(run);
        for (int k = 0; k < kCellSide; ++k) result[k] += kPolynomials[k][i / run] * kPolynomials[k][j / run] * shared;
      }
    }
    return result;
  }

  double width;
  std::array<double, kCellSide> along;
  /// As Summary has them; `block` is the roughness of 4 x 4 cells' means.
  double cubic, finer, block;
};

const std::vector<Response>& responses() {
  static const std::vector<Response> table = [] {
    std::vector<Response> rungs;
    rungs.reserve(kWidths);
    for (int k = 0; k < kWidths; ++k)
      rungs.emplace_back(kNarrowest * std::pow(kWidest / kNarrowest, k / (kWidths - 1.0)));
    return rungs;
  }();
  return table;
}

/// The two parts of the noise.
struct Mixture {
  /// From how much more energy the cubic patterns have than the finer ones. The finest level is 1.
  Mixture(const Response& blur, double excess) : response(&blur), blurred(excess / (blur.cubic - blur.finer)) {
    white = 1 - blurred * (2 * blur.cubic + 6 * blur.finer) / 8;
  }
  [[nodiscard]] double block() const { return white / kCellPixels + blurred * response->block; }

  const Response* response;
  double blurred;
  double white;
};

/// How much more energy a cell's cubic patterns have than its finer ones; 0 unless that is beyond chance.
double cubic_excess(const Grid& grid, std::span<const float> smooth_w, std::span<const float> variance) {
  constexpr int kSampled = 2000;
  // Shape has cubic energy too, at limbs and creases. So only the less steep cells count, up to this quantile; but none
  // is left out for a slope that noise could give it.
  constexpr double kLessSteep = 0.5;
  constexpr float kSlightSlope = 0.6;
  const Summary& summary = grid.cells;
  const auto steepness = [&](int cell) {
    float most = summary.slope[cell];
    for (const int other : grid.neighbours(cell)) most = std::max(most, summary.slope[other]);
    return most / (grid.central ? square(summary.w[cell]) : 1);
  };
  const auto whole = static_cast<int>(std::ranges::count(grid.usable, kWholeCell));
  std::vector<std::pair<int, float>> cells;
  std::vector<float> slopes;
  for (int cell = 0; cell < grid.lattice().size(); cell += whole / kSampled | 1) {
    if (grid.usable[cell] != kWholeCell || std::isnan(smooth_w[cell])) continue;
    slopes.push_back(steepness(cell));
    cells.emplace_back(cell, slopes.back());
  }
  if (cells.empty()) return 0;
  const float steepest = std::max(kSlightSlope, quantile<float>(slopes, kLessSteep));
  double cubic = 0, finest = 0;
  const std::size_t kept = move_to_front(std::span(cells), [=](const auto& cell) { return !(cell.second > steepest); });
  for (const auto& [cell, slope] : std::span(cells).first(kept)) {
    cubic += summary.cubic[cell] / variance[cell];
    finest += summary.finest[cell] / variance[cell];
  }
  const auto count = static_cast<double>(kept);
  // The finest level is the mean of the two cubic patterns and six finer ones. Without noise it is far below the
  // law's, and shape would pass for blur.
  constexpr double kLeastOfLaw = 0.75;
  const double excess = (cubic - finest) * 8 / 6 / std::max(finest, count * kLeastOfLaw);
  return excess > kSignificant * std::sqrt((2.0 / 2 + 2.0 / 6) / count) ? excess : 0;
}

/// The level of the blocks' roughness, of those under `ceiling`. Nothing if they are too few to be the rule.
std::optional<double> block_level(const Grid& grid, std::span<const float> variance, const Summary& blocks,
                                  double ceiling) {
  constexpr std::size_t kFewest = 4;
  std::vector<float> roughness;
  std::size_t known = 0;
  for (int row = 0; row < blocks.lattice.rows; ++row) {
    for (int column = 0; column < blocks.lattice.columns; ++column) {
      const float ratio =
          blocks.roughness[blocks.lattice.at(row, column)] / variance[grid.middle_of_block(row, column)];
      known += ratio >= 0 ? 1 : 0;
      if (ratio < ceiling) roughness.push_back(ratio);
    }
  }
  if (roughness.size() < std::max(kFewest, known / 10)) return std::nullopt;
  return lowest_level(roughness);
}

Mixture fit_mixture(double excess, const Grid& grid, std::span<const float> variance, const Summary* blocks,
                    double lines) {
  const std::vector<Response>& table = responses();
  const auto first_with = [&](const auto& holds) {
    const auto is_it = [&](const Response& response) { return holds(Mixture(response, excess)); };
    return Mixture(*std::find_if(table.begin(), table.end() - 1, is_it), excess);
  };
  // The offsets of lines fall into one of a block's ten patterns.
  const double offsets = lines / 10;
  const double ceiling = Mixture(table.back(), excess).block() + offsets;
  const double seen = blocks == nullptr ? 0 : block_level(grid, variance, *blocks, 2 * ceiling).value_or(0) - offsets;
  return first_with([&](const Mixture& mixture) { return mixture.white >= 0 && mixture.block() >= seen; });
}

}  // namespace

ErrorModel with_blur(ErrorModel errors, const Grid& grid, std::span<const float> smooth_w,
                     std::span<const float> variance, const Summary* blocks) {
  const double excess = cubic_excess(grid, smooth_w, variance);
  const Mixture mixture = excess > 0 ? fit_mixture(excess, grid, variance, blocks, errors.lines[0] + errors.lines[1])
                                     : Mixture(responses().front(), 0);
  const double white = std::max(0.0, mixture.white);
  const auto& along = mixture.response->along;
  double energy = 0;
  double squares = 0;
  for (int down = 0; down < kCellSide; ++down) {
    for (int across = 0; across < kCellSide; ++across) {
      const double offsets = kCellSide * ((across == 0 ? errors.lines[0] : 0) + (down == 0 ? errors.lines[1] : 0));
      const double pattern = white + mixture.blurred * along[down] * along[across] + offsets;
      if (down + across == 0) {
        errors.between = pattern / kCellPixels;
        continue;
      }
      energy += pattern;
      squares += pattern * pattern;
    }
  }
  errors.within = energy / (kCellPixels - 1);
  errors.within_freedom = energy * energy / squares;
  errors.blur = excess > 0 ? mixture.response->width : 0;
  errors.power = white + mixture.blurred * 4 * std::numbers::pi * square(errors.blur);
  return errors;
}

}  // namespace rangeseg
