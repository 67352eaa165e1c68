#pragma once

#include <bit>
#include <cmath>
#include <vector>

#include "rangeseg/segment.hpp"
#include "sources/image/grid/grid.hpp"
#include "sources/image/noise/noise_law.hpp"

namespace rangeseg {

/// How the noise spreads over scales. Its unit is a cell's Noise::variance, so white noise has the default values.
struct Spectrum {
  /// The variance of a pixel about the mean of its cell, and the degrees of freedom that a cell has to show it.
  double within = 1;
  double within_freedom = kCellPixels - 1;
  /// The variance of a cell's mean about the cells round it.
  double between = 1.0 / kCellPixels;
  /// n times the variance of the mean of n pixels, for large n.
  double power = 1;
  /// The variance of the slow error over kWarpPixels.
  double warp = 0;
  /// The variance of an error that a whole surface shares: rounding that no noise dithers.
  double bias = 0;

  /// Whether a wide flat area showed these figures. Without one, fine relief may have passed for correlated noise.
  bool has_flat_reference = false;

  static constexpr double kWarpPixels = 64 * 64;
  /// Slow error falls mostly into about this many of a surface's parameters.
  static constexpr double kSlowModes = 4;

  /// The variance of one pixel.
  [[nodiscard]] double total() const { return within * (kCellPixels - 1) / kCellPixels + between; }
  /// Whether slow error outweighs the noise on all but small faces, as it does in consumer depth cameras.
  [[nodiscard]] bool is_warped() const { return warp * kWarpPixels > 10 * power; }
  /// Whether neighbouring samples share much of their error. Such a sensor also rounds edges off.
  [[nodiscard]] bool is_blurred() const { return power > 4; }
  /// The variance of the slow error over a region. It grows with the region's width, as a random walk does.
  [[nodiscard]] double form(double pixels) const { return warp * std::sqrt(pixels / kWarpPixels); }
};

/// The noise of one image, measured from the image.
class Noise {
 public:
  /// `known` is as Options::noise. Leaves only the smooth cells' means in the grid's summary.
  void measure(Grid& grid, const Image& image, std::span<const float> known);

  /// Applies the last measurement to the next frame instead. Returns false if its finest noise is not the same.
  [[nodiscard]] bool carry_over(Grid& grid);

  [[nodiscard]] NoiseModel report(const Grid& grid) const;

  /// The variance of a piece. At a depth jump it is not its cell's, whose mean range is that of neither side.
  [[nodiscard]] float variance_of(const Grid& grid, const Piece& piece) const {
    if (piece.mask == grid.valid[piece.cell] || !grid.central) return variance[piece.cell];
    return variance[piece.cell] *
           law.growth(grid.w[piece.cell].values[std::countr_zero(piece.mask)] / mean_w[piece.cell]);
  }

  NoiseLaw law;
  Spectrum spectrum;
  /// For each cell, the variance of w that is new in each pixel.
  std::vector<float> variance;
  /// 1 / the variance of each pixel, if the user gave them one by one.
  std::vector<Tile> precision;
  /// The mean w at which that holds.
  std::vector<float> mean_w;
  /// The cells in fours, and those in fours again: 16 and 64 pixels a side.
  Summary blocks;
  Summary windows;

 private:
  void apply_law(const Grid& grid);
  void sift_cells(Grid& grid);
  void measure_spectrum(const Grid& grid);

  /// Of the grid that the law is for: its unit of length, and the level of its roughness over the law.
  double scale_ = 1;
  double finest_ = 0;
};

}  // namespace rangeseg
