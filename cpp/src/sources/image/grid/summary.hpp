#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "sources/image/grid/tile.hpp"

namespace rangeseg {

/// The orthonormal polynomials of degree 0 to 3 on four points. A block's patterns are their products.
inline constexpr std::array<std::array<float, kCellSide>, kCellSide> kPolynomials = {
    {{0.5F, 0.5F, 0.5F, 0.5F},
     {-0.67082039F, -0.22360680F, 0.22360680F, 0.67082039F},
     {0.5F, -0.5F, -0.5F, 0.5F},
     {-0.22360680F, 0.67082039F, -0.67082039F, 0.22360680F}}};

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
  /// The mean ray and value; w is NaN if the block is empty.
  std::vector<float> x, y, z, w;
  /// The variance of w about a quadratic, which curvature leaves alone. NaN if the block has too few samples.
  std::vector<float> roughness;
  /// The cubic pattern that is the same along each row, and that which is along each column.
  std::array<std::vector<float>, 2> line_cubic;
  /// The mean energy of the other two cubic patterns, in a whole block.
  std::vector<float> cubic;
  /// The roughness less `line_cubic`, in a whole block, so that offsets of lines leave it alone too.
  std::vector<float> finest;
  /// The variance that the three quadratic terms explain, for each term.
  std::vector<float> bend;
  /// The squared gradient of w over the rays.
  std::vector<float> slope;

  void resize(const Lattice& shape);
  /// Fills one row of blocks.
  void summarize(const Band& band, int row);
  /// Fills every block from the mean rays of a finer summary, and the values `finer_w`.
  void summarize(const Summary& finer, std::span<const float> finer_w, bool z_is_one);
  void copy(const Summary& from, int source, int target);
};

}  // namespace rangeseg
