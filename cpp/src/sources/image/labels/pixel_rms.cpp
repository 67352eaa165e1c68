#include "sources/image/labels/pixel_rms.hpp"

#include <algorithm>
#include <bit>

#include "sources/image/kernels/distances.hpp"

namespace rangeseg {
namespace {

/// The ray of a pixel of a depth image or height map, from those of the four samples round it. A lens bends rays far
/// too slowly to show between samples.
Vector3 ray_between(const Grid& grid, int row, int column) {
  const int top = std::min(row / grid.step, grid.rows - 2);
  const int left = std::min(column / grid.step, grid.columns - 2);
  const auto at = [&](int down, int across) {
    const Piece piece = grid.piece_at(top + down, left + across);
    return grid.ray(piece.cell, std::countr_zero(piece.mask));
  };
  const double v = static_cast<double>(row) / grid.step - top;
  const double u = static_cast<double>(column) / grid.step - left;
  return (1 - v) * ((1 - u) * at(0, 0) + u * at(0, 1)) + v * ((1 - u) * at(1, 0) + u * at(1, 1));
}

}  // namespace

PixelSquares::PixelSquares(const Image& image, const Grid& grid, std::span<const Model> models)
    : grid_(&grid), has_own_rays_(std::holds_alternative<PointLayout>(image.layout())), sums_(models.size(), 0) {
  probes_.reserve(models.size());
  for (const Model& model : models) probes_.emplace_back(model, grid);
  if (!grid.separable || models.empty()) return;
  across_.resize(image.columns() + LabelledRow::kOverrun);
  for (int column = 0; column < image.columns(); ++column)
    across_[column] = static_cast<float>(ray_between(grid, 0, column).x());
}

void PixelSquares::add(int row, Row values, std::span<const LabelRun> runs) {
  if (probes_.empty()) return;
  if (grid_->separable) {
    values.x = across_;
    std::ranges::fill(values.y, static_cast<float>(ray_between(*grid_, row, 0).y()));
  }
  for (int column = 0; !grid_->separable && !has_own_rays_ && column < std::ssize(values.w); ++column) {
    const Eigen::Vector3f ray = ray_between(*grid_, row, column).cast<float>();
    values.x[column] = ray.x();
    values.y[column] = ray.y();
  }
  add_squared_distances(*grid_, probes_, values, row * values.w.size(), runs, sums_);
}

}  // namespace rangeseg
