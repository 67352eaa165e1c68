#pragma once

#include <span>
#include <vector>

#include "sources/image/kernels/probe.hpp"
#include "sources/image/labels/infill.hpp"

namespace rangeseg {

/// Sums how far the pixels of full rows lie from the surfaces of their labels, where the grid has only some of them.
class PixelSquares {
 public:
  /// Label k has models[k - 1]. With no models nothing is summed.
  PixelSquares(const Image& image, const Grid& grid, std::span<const Model> models);

  /// `values` is the row as it was read, with room for a vector past its end.
  void add(int row, Row values, std::span<const LabelRun> runs);
  [[nodiscard]] double sum(std::size_t model) const { return sums_.empty() ? 0 : sums_[model]; }

 private:
  const Grid* grid_;
  bool has_own_rays_;
  std::vector<Probe> probes_;
  /// The x of each column's ray, if that is the same in every row.
  std::vector<float> across_;
  std::vector<double> sums_;
};

}  // namespace rangeseg
