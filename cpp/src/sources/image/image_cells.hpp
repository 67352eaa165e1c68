#pragma once

#include "cells/cell_source.hpp"
#include "sources/image/labels/erosion.hpp"
#include "sources/image/sampling.hpp"

namespace rangeseg {

/// An image's samples as cells of 4 x 4. The per-pixel members are in kernels/.
class ImageCells final : public CellSource {
 public:
  explicit ImageCells(const Samples& samples)
      : CellSource({.usable = samples.grid.usable,
                    .links = samples.grid.links,
                    .degree = 4,
                    .errors = samples.noise.errors,
                    .sensor = samples.grid.sensor(),
                    .placement = samples.grid.placement,
                    .thinning = square<double>(samples.grid.step)}),
        samples_(samples) {}

  [[nodiscard]] const Samples& samples() const { return samples_; }
  [[nodiscard]] const Grid& grid() const { return samples_.grid; }

  [[nodiscard]] Vector3 point(const Piece& piece) const override { return grid().point(piece); }
  [[nodiscard]] double spacing(const Vector3& at) const override { return grid().footprint(at); }
  [[nodiscard]] double noise_at(int cell) const override {
    return std::sqrt(samples_.noise.variance[cell]) / (grid().central ? grid().cells.w[cell] : 1);
  }
  [[nodiscard]] double spread(const std::vector<CellResidual>& members) const override {
    double sum = 0, squares = 0, noise = 0, pieces = 0;
    for (const CellResidual& member : sample_of(members, kEnoughCells / 2)) {
      const double w = grid().w[member.cell].values[std::countr_zero(member.mask)];
      sum += w;
      squares += w * w;
      noise += samples_.noise.variance[member.cell];
      pieces += 1;
    }
    return std::max(0.0, squares - sum * sum / pieces) / noise;
  }
  [[nodiscard]] std::array<int, 2> lines_at(int cell) const override {
    return {kCellSide * grid().lattice().row(cell), kCellSide * grid().lattice().column(cell)};
  }
  [[nodiscard]] std::vector<CellResidual> core(std::span<const CellResidual> members, int depth) const override {
    return eroded(grid(), members, depth);
  }

  void measure(const Model& model, std::span<CellResidual> members, float limit) const override;
  [[nodiscard]] double mean_square(const Model& model, std::span<const CellResidual> members, float cap) const override;
  void add_points(std::span<const CellResidual> members, int stride, MomentFitter& fitter) const override;
  void add_feet(std::span<const CellResidual> members, int stride, Regression& regression) const override;
  [[nodiscard]] double rms(const Model& model, std::span<const CellResidual> members) const override;

 private:
  const Samples& samples_;
};

}  // namespace rangeseg
