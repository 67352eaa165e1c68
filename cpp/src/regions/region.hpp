#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "sources/image/residuals.hpp"

namespace rangeseg {

/// Pixels that are taken for one surface.
struct Region {
  Region(const Cells& cells, std::vector<CellResidual> pieces);
  explicit Region(const QuadricFitter& sums) : fitter(sums) {}

  /// Brings the fitter and the counts up to date with members that were appended.
  void absorb(const Cells& cells);
  /// Starts the fitter again, after members were removed or changed.
  void recount(const Cells& cells);
  void join(const Region& other);
  /// A copy with only about so many of the members, which is enough to fit it.
  [[nodiscard]] Region outline(std::size_t witnesses) const;

  /// The mean squared residual from a surface, in units of the cells' variance.
  [[nodiscard]] double mean_square(const Model& surface) const { return fitter.misfit(surface) * mean_weight(); }
  /// Turns the fitter's misfit into those units.
  [[nodiscard]] double mean_weight() const { return fitter.moments().weight() / pixels; }
  /// The length across the surface of a unit residual along the ray. Steeper rays than 70 degrees count as that.
  [[nodiscard]] double across() const {
    const Vector3 way = toward(fitter.sensor().value_or(Vector<4>::UnitZ()), model.point);
    return std::max(std::abs(way.dot(model.normal())), way.norm() / 3);
  }
  /// A mean square as a share of the region's radius.
  [[nodiscard]] double relative(double mean_square) const {
    return across() * std::sqrt(std::max(0.0, mean_square) / mean_weight() / fitter.moments().scatter().trace());
  }
  /// The root mean square angle by which a surface's normal turns over the region.
  [[nodiscard]] double turning(const Model& surface) const {
    return 2 * std::sqrt((surface.form * fitter.moments().scatter()).cwiseProduct(surface.form).sum());
  }
  /// Whether it has changed too little since its kind was chosen for another to be worth a look.
  [[nodiscard]] bool is_settled() const {
    constexpr double kLittle = 0.15;
    return std::abs(pixels - chosen_at) < kLittle * chosen_at;
  }
  /// How many samples it is across, taken as a rectangle.
  [[nodiscard]] double width(const Grid& grid) const;
  /// Its noise over that of the noise law, as far as its cells show it.
  [[nodiscard]] double level() const;

  std::vector<CellResidual> members;
  Model model;
  QuadricFitter fitter;
  double pixels = 0;
  /// The variance of the cells' means that neither the model nor the noise explains.
  double excess = 0;
  /// The variance of a smooth departure from the model that has been accepted as this face's own.
  double bulge = 0;
  /// Whether it is only a patch of some free-form surface, and so no surface to report.
  bool is_free_form = false;
  /// The size at which the model's kind was last found to be the best; 0 if it has not been.
  double chosen_at = 0;

  /// How many members the fitter stands for, and how many pixels it read: of a large region, only a share.
  std::size_t absorbed = 0;
  double sampled = 0;
  /// The sum of the roughness, over the law, of so many cells.
  double roughness = 0;
  double rough_cells = 0;
};

/// More cells than this hardly improve a fit, or a test, that only has to guide the segmentation.
inline constexpr std::size_t kEnoughCells = 80;

/// Every how many of so many items to read, to get about `enough`.
[[nodiscard]] inline int stride_for(std::size_t items, std::size_t enough) {
  return static_cast<int>(items / enough) | 1;
}

[[nodiscard]] inline std::vector<CellResidual> every(int stride, std::span<const CellResidual> members) {
  std::vector<CellResidual> some;
  some.reserve(members.size() / stride + 1);
  for (std::size_t k = 0; k < members.size(); k += stride) some.push_back(representative(members, k, stride));
  return some;
}

}  // namespace rangeseg
