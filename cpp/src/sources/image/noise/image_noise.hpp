#pragma once

#include <bit>
#include <cmath>
#include <vector>

#include "noise/error_model.hpp"
#include "rangeseg/segment.hpp"
#include "sources/image/grid/grid.hpp"
#include "sources/image/noise/noise_law.hpp"

namespace rangeseg {

/// The error of one image, measured from the image: the finest noise first, since shape cannot pass for that, and then
/// each coarser scale within what the finer one allows.
class ImageNoise {
 public:
  /// `known` is as Options::noise. Where spikes spoil most cells, leaves them out of the grid's usable pixels.
  void measure(Grid& grid, const Image& image, std::span<const float> known);

  /// Applies the last measurement to the next frame instead. Returns false if its finest noise is not the same.
  [[nodiscard]] bool carry_over(Grid& grid);

  /// `model` is `errors`, with any slow error that the faces have shown since.
  [[nodiscard]] NoiseModel report(const Grid& grid, const ErrorModel& model) const;

  /// The variance of a piece. At a depth jump it is not its cell's, whose mean range is that of neither side.
  [[nodiscard]] float variance_of(const Grid& grid, const Piece& piece) const {
    return variance[piece.cell] * law.growth(w_ratio(grid, piece));
  }
  /// The w of a piece over that of its cell, where that matters. Pieces come in no order, so there is no branch.
  [[nodiscard]] static float w_ratio(const Grid& grid, const Piece& piece) {
    const float first = grid.w[piece.cell].values[std::countr_zero(piece.mask | 1U << (kCellPixels - 1))];
    const std::array<float, 2> ratios = {1, first / grid.cells.w[piece.cell]};
    return ratios[static_cast<int>(piece.mask != grid.usable[piece.cell]) & static_cast<int>(grid.central)];
  }
  /// Whether a cell has neither an edge nor a spike in it.
  [[nodiscard]] bool is_smooth(int cell) const { return !std::isnan(smooth_w_[cell]); }

  NoiseLaw law;
  ErrorModel errors;
  /// For each cell, the variance of w that is new in each pixel.
  std::vector<float> variance;
  /// 1 / the variance of each pixel, if the user gave them one by one.
  std::vector<Tile> precision;
  /// The smooth cells in fours: 16 samples a side.
  Summary blocks;

 private:
  /// Sets the variances from the law, with spikes left out and the level raised where the image is noisier.
  void apply_law(Grid& grid);
  void find_smooth_cells(const Grid& grid);

  /// The mean w of each smooth cell, and NaN for the others.
  std::vector<float> smooth_w_;
  /// Of the grid that the law is for: its unit of length, and the level of its roughness over the law.
  double scale_ = 1;
  double roughness_ = 0;
};

}  // namespace rangeseg
