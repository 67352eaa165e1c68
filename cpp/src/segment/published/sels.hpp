#pragma once

#include <bit>
#include <span>
#include <vector>

#include "fit/moment_fitter.hpp"
#include "fit/regression.hpp"
#include "rangeseg/published.hpp"
#include "sources/image/grid/grid.hpp"

namespace rangeseg {

/// One value for each pixel of a cell.
using CellArray = Eigen::Array<double, kCellPixels, 1>;

/// The points of a cell. Those of pixels that are no part of the piece are 0.
struct CellPoints {
  CellPoints(const Grid& grid, const Piece& piece);

  [[nodiscard]] Vector3 operator[](int pixel) const { return {x[pixel], y[pixel], z[pixel]}; }

  CellArray x, y, z;
  /// 1 for the piece's pixels.
  CellArray held;
};

/// Calls visit(pixel, point) for each pixel of a piece.
template <class Visit>
void each_point(const Grid& grid, const Piece& piece, const Visit& visit) {
  const CellPoints points(grid, piece);
  for (unsigned left = piece.mask; left != 0; left &= left - 1) {
    const int pixel = std::countr_zero(left);
    visit(pixel, points[pixel]);
  }
}

/// The sum of the outer products of a piece's points about a place.
[[nodiscard]] Matrix<3> scatter_about(const CellPoints& points, const Vector3& place);

/// Half a cell. Fewer points say too little of their own noise.
inline constexpr int kFewestInSel = kCellPixels / 2;

/// The variance of the noise in a piece of kFewestInSel pixels or more: c_min of its points.
[[nodiscard]] double local_noise(const Grid& grid, const Piece& piece);

/// The surface elements of Wang et al. 2002, Section 3.2: the cells of the grid, less their outliers.
struct Sels {
  Sels(const Grid& cells, const PublishedMethod& thresholds, std::span<const Mask> outliers);

  /// Whether a sel is ordinary, and in no region yet.
  [[nodiscard]] bool is_free(int cell) const { return free[cell] != 0; }
  [[nodiscard]] CellResidual at(int cell) const { return {{cell, free[cell]}}; }

  const Grid& grid;
  const PublishedMethod& method;
  /// The pixels of each free sel; none for the others.
  std::vector<Mask> free;
  /// The local noise of each ordinary sel.
  std::vector<double> noise;
};

}  // namespace rangeseg
