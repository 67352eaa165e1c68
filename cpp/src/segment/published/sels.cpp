#include "segment/published/sels.hpp"

#include "segment/published/outliers.hpp"

namespace rangeseg {

CellPoints::CellPoints(const Grid& grid, const Piece& piece) {
  const auto [x_tile, y_tile] = grid.ray_tiles(piece.cell);
  const auto values = [](const Tile& tile) { return Eigen::Array<float, kCellPixels, 1>::Map(tile.values.data()); };
  CellArray w = values(grid.w[piece.cell]).cast<double>();
  x = values(grid.x[x_tile]).cast<double>();
  y = values(grid.y[y_tile]).cast<double>();
  z = grid.z_is_one ? CellArray::Ones() : CellArray(values(grid.z[piece.cell]).cast<double>());
  held.setOnes();
  for (unsigned left = ~piece.mask & kWholeCell; left != 0; left &= left - 1) {
    const int pixel = std::countr_zero(left);
    x[pixel] = y[pixel] = z[pixel] = held[pixel] = 0;
    w[pixel] = 1;
  }
  if (!grid.central) {
    z *= w;
    return;
  }
  const CellArray range = w.inverse();
  x *= range;
  y *= range;
  z *= range;
}

Matrix<3> scatter_about(const CellPoints& points, const Vector3& place) {
  const CellArray x = points.x - place.x() * points.held;
  const CellArray y = points.y - place.y() * points.held;
  const CellArray z = points.z - place.z() * points.held;
  const double xy = (x * y).sum(), xz = (x * z).sum(), yz = (y * z).sum();
  return Matrix<3>{{x.square().sum(), xy, xz}, {xy, y.square().sum(), yz}, {xz, yz, z.square().sum()}};
}

double local_noise(const Grid& grid, const Piece& piece) {
  const CellPoints points(grid, piece);
  const Vector3 mean = Vector3(points.x.sum(), points.y.sum(), points.z.sum()) / count(piece.mask);
  return variance_off_plane(grid, scatter_about(points, mean) / (count(piece.mask) - freedom(Kind::plane)));
}

Sels::Sels(const Grid& cells, const PublishedMethod& thresholds, std::span<const Mask> outliers)
    : grid(cells), method(thresholds), free(outliers.size()), noise(outliers.size()) {
  for (int cell = 0; cell < std::ssize(free); ++cell) {
    const Mask inliers = grid.valid[cell] & ~outliers[cell];
    const bool ambiguous = count(outliers[cell]) > method.outlier_share * count(grid.valid[cell]);
    if (ambiguous || count(inliers) < kFewestInSel) continue;
    free[cell] = inliers;
    noise[cell] = local_noise(grid, {cell, inliers});
  }
}

}  // namespace rangeseg
