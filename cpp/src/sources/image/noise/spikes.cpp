#include "sources/image/noise/spikes.hpp"

#include <array>
#include <cmath>
#include <vector>

#include "sources/image/noise/noise_law.hpp"

namespace rangeseg {
namespace {

/// The pixels of a cell that lie in line with some pair of opposite neighbours.
Mask supported(const Grid& grid, int cell, float variance) {
  constexpr int kSide = kCellSide + 2;
  std::array<float, square<std::size_t>(kSide)> w = {};
  for (int k = 0; k < square(kSide); ++k) {
    const int row = k / kSide + kCellSide - 1;
    const int column = k % kSide + kCellSide - 1;
    const int holder = cell + (row / kCellSide - 1) * grid.lattice().stride() + column / kCellSide - 1;
    w[k] = grid.w[holder].values[row % kCellSide * kCellSide + column % kCellSide];
  }
  unsigned mask = 0;
  for (int pixel = 0; pixel < kCellPixels; ++pixel) {
    const int at = (pixel / kCellSide + 1) * kSide + pixel % kCellSide + 1;
    for (const int way : {1, kSide - 1, kSide, kSide + 1})
      mask |= (square(w[at - way] + w[at + way] - 2 * w[at]) < kInLine * variance ? 1U : 0U) << pixel;
  }
  return static_cast<Mask>(mask);
}

}  // namespace

bool leave_out_spikes(Grid& grid, std::span<const float> variance) {
  const float* finest = grid.cells.finest.data();
  int known = 0;
  int rough = 0;
  for (std::size_t cell = 0; cell < variance.size(); ++cell) {
    known += finest[cell] >= 0 ? 1 : 0;
    rough += finest[cell] > kRough * variance[cell] ? 1 : 0;
  }
  if (2 * rough <= known) return false;

  std::vector<Piece> pieces;
  for (int cell = 0; cell < std::ssize(variance); ++cell) {
    if (finest[cell] > kRough * variance[cell]) pieces.push_back({cell, supported(grid, cell, variance[cell])});
  }
  const Summary cleaned = grid.summary_of(pieces);
  // Foliage, or a surface that is noisier than the law, stays rough.
  int smooth = 0;
  for (int k = 0; k < rough; ++k)
    smooth += cleaned.roughness[cleaned.lattice.at(0, k)] < kRough * variance[pieces[k].cell] ? 1 : 0;
  if (3 * smooth < rough) return false;
  for (int k = 0; k < rough; ++k) {
    grid.usable[pieces[k].cell] = pieces[k].mask;
    if (pieces[k].mask != 0) grid.cells.copy(cleaned, cleaned.lattice.at(0, k), pieces[k].cell);
  }
  return true;
}

}  // namespace rangeseg
