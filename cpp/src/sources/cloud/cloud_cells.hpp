#pragma once

#include <bit>

#include "cells/cell_source.hpp"
#include "cells/float_model.hpp"
#include "sources/cloud/cloud_samples.hpp"

namespace rangeseg {

/// A cloud's samples as a source. Noise runs across the surface, and either side may be the positive one.
class CloudCells final : public CellSource {
 public:
  /// How measure() treats a cell that does not fit as a whole.
  enum class Grain : std::uint8_t {
    /// It drops a few spikes.
    cells,
    /// It keeps only the points that fit, so that a face may be narrower than a cell.
    points
  };

  CloudCells(const CloudSamples& samples, const ErrorModel& errors, Grain grain = Grain::cells)
      : CellSource({.usable = samples.tree.usable,
                    .links = samples.graph.links,
                    .degree = CellGraph::kDegree,
                    .errors = errors,
                    .sensor = std::nullopt,
                    .placement = samples.tree.placement,
                    .thinning = 1}),
        samples_(samples),
        grain_(grain) {}

  [[nodiscard]] const CloudSamples& samples() const { return samples_; }
  [[nodiscard]] const CellTree& tree() const { return samples_.tree; }

  [[nodiscard]] Vector3 point(const Piece& piece) const override {
    return tree().cells[piece.cell][std::countr_zero(piece.mask)].cast<double>();
  }
  [[nodiscard]] double spacing(const Vector3& at) const override { return samples_.graph.spacing[tree().cell_at(at)]; }
  [[nodiscard]] double noise_at(int cell) const override { return samples_.sigma[cell]; }
  [[nodiscard]] double spread(const std::vector<CellResidual>& /*members*/) const override { return 0; }
  [[nodiscard]] std::array<int, 2> lines_at(int /*cell*/) const override { return {}; }
  /// No sensor's blur rounds a rim off, and its points went to the surface that fits them best.
  [[nodiscard]] std::vector<CellResidual> core(std::span<const CellResidual> members, int /*depth*/) const override {
    return {members.begin(), members.end()};
  }

  void measure(const Model& model, std::span<CellResidual> members, float limit) const override;
  [[nodiscard]] double mean_square(const Model& model, std::span<const CellResidual> members, float cap) const override;
  void add_points(std::span<const CellResidual> members, int stride, MomentFitter& fitter) const override;
  void add_feet(std::span<const CellResidual> members, int stride, Regression& regression) const override;
  [[nodiscard]] double rms(const Model& model, std::span<const CellResidual> members) const override;

  /// The square of the residual of each point of a cell, less an offset. Returns those that are under `limit`.
  Mask squares(const FloatModel& model, int cell, float offset, float limit, Tile& out) const;
  /// The points of a piece whose feet on one surface lie more than so many deviations from another.
  [[nodiscard]] Mask clear_of(const FloatModel& own, const FloatModel& other, const Piece& piece,
                              float deviations) const;

 private:
  const CloudSamples& samples_;
  Grain grain_;
};

/// Adds to each point of a cell the nearness of some of another's: 1 at no distance, and 0 from `reach` on.
void add_nearness(const Cell& cell, const Cell& other, Mask others, float reach, Tile& sums);

}  // namespace rangeseg
