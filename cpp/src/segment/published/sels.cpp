#include "segment/published/sels.hpp"

#include "segment/published/outliers.hpp"

namespace rangeseg {

double local_noise(const Grid& grid, const Piece& piece) {
  const Vector3 origin = grid.point(piece);
  Vector3 sum = Vector3::Zero();
  Matrix<3> squares = Matrix<3>::Zero();
  each_point(grid, piece, [&](int /*pixel*/, const Vector3& point) {
    sum += point - origin;
    squares += (point - origin) * (point - origin).transpose();
  });
  const int points = count(piece.mask);
  return variance_off_plane(grid, (squares - sum * sum.transpose() / points) / (points - freedom(Kind::plane)));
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
