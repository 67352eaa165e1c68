#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "sources/image/grid/tile.hpp"

namespace rangeseg {

/// Row-major numbering with a rim one element wide, so that every element has four neighbours.
struct Lattice {
  int rows = 0;
  int columns = 0;

  [[nodiscard]] int stride() const { return columns + 2; }
  [[nodiscard]] int size() const { return (rows + 2) * stride(); }
  [[nodiscard]] int at(int row, int column) const { return (row + 1) * stride() + column + 1; }
  [[nodiscard]] int row(int index) const { return index / stride() - 1; }
  [[nodiscard]] int column(int index) const { return index % stride() - 1; }
  /// The offsets of the left, right, upper and lower neighbour.
  [[nodiscard]] std::array<int, 4> sides() const { return {-1, 1, -stride(), stride()}; }
  bool operator==(const Lattice&) const = default;
};

/// Four rows of samples: a ray (x, y, z) and a value w each, as in Grid. w is NaN where there is none.
struct Band {
  /// Each row may be read this far past its end.
  static constexpr int kOverrun = 64;
  using Rows = std::array<const float*, kCellSide>;

  Rows x;
  Rows y;
  /// Null if z is 1 throughout.
  Rows z;
  Rows w;
};

/// What a local fit says of each 4 x 4 block of samples. The means are samples again, so summaries stack into a
/// pyramid.
struct Summary {
  Lattice lattice;
  /// For a roughness. A quadratic has six terms, and an image with every other row missing has eight samples.
  int fewest_samples = kCellPixels / 2;
  /// The mean ray and value; w is NaN if the block is empty.
  std::vector<float> x, y, z, w;
  /// The variance of w about a quadratic, which curvature leaves alone. NaN if the block has too few samples.
  std::vector<float> roughness;
  /// The variance that the three quadratic terms explain, for each term.
  std::vector<float> bend;
  /// The squared gradient of w over the rays.
  std::vector<float> slope;

  void resize(const Lattice& shape);
  /// Fills one row of blocks.
  void summarize(const Band& band, int row);
  /// Fills every block from the means of a finer summary.
  void summarize(const Summary& finer, bool z_is_one);
};

}  // namespace rangeseg
