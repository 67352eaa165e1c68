#pragma once

#include <array>
#include <limits>
#include <vector>

#include "cells/cell_source.hpp"

namespace rangeseg {

/// How far a face itself strays from its surface: the variance of its cells' means that the error model leaves.
struct Unevenness {
  /// What is beyond chance.
  double variance = 0;
  /// How much more could hide in the noise.
  double doubt = 0;
};

/// The sums over a region's points, from which any kind of quadric is fitted.
struct RegionSums {
  void join(const RegionSums& other);

  /// The mean squared residual from a quadric, in units of the cells' variance.
  [[nodiscard]] double mean_square(const Model& surface) const { return fitter.misfit(surface) * mean_weight(); }
  /// Turns the fitter's misfit into those units.
  [[nodiscard]] double mean_weight() const { return fitter.moments().weight() / pixels; }
  /// The root mean square distance of the points from their middle.
  [[nodiscard]] double radius() const { return std::sqrt(fitter.moments().scatter().trace()); }
  /// The root mean square difference between the gradients of two quadrics: about the angle between them, or more.
  [[nodiscard]] double rough_angle(const Model& a, const Model& b) const;
  /// How many rows (axis 0) or columns (axis 1) the points span.
  [[nodiscard]] double lines(int axis) const { return last_line[axis] - first_line[axis] + std::sqrt(kCellPixels); }

  MomentFitter fitter;
  /// How many points the fitter stands for, and how many it read: of a large region, only a share.
  double pixels = 0;
  double sampled = 0;
  std::array<int, 2> first_line = {std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
  std::array<int, 2> last_line = {};
};

/// Points that are taken for one surface.
struct Region : RegionSums {
  Region(const CellSource& cells, std::vector<CellResidual> pieces, const Model& surface = {});

  /// Brings the sums up to date with members that were appended.
  void absorb(const CellSource& cells);
  /// Starts the sums again, after members were removed or changed.
  void recount(const CellSource& cells);
  void join(const Region& other);
  /// The same surface on other members. If their points are within `leeway`, as a share, of those that its kind was
  /// chosen for, it keeps its sums too, and is settled.
  [[nodiscard]] Region moved_to(const CellSource& cells, std::vector<CellResidual> pieces, int points,
                                double leeway) const;
  /// The same surface on some of its pieces. Nothing if they are too small a part of it to stand for it.
  [[nodiscard]] std::optional<Region> part(const CellSource& cells, std::vector<CellResidual> pieces) const;
  /// A copy with only about so many of the members, which is enough to fit it.
  [[nodiscard]] Region outline(std::size_t members_kept) const;

  /// The mean squared residual from any surface, and how much higher that is than from the region's own. Where a torus
  /// takes part, both come from a sample of the members.
  [[nodiscard]] double mean_square(const CellSource& cells, const Model& surface) const;
  [[nodiscard]] double rise(const CellSource& cells, const Model& surface) const;
  using RegionSums::mean_square;
  /// The mean square of residuals that are this long across the surface. Rays count as no steeper than 70 degrees.
  [[nodiscard]] double mean_square_of(double length) const;
  /// The root mean square angle between the normals of two surfaces, over the region.
  [[nodiscard]] double angle_between(const CellSource& cells, const Model& a, const Model& other) const;

  std::vector<CellResidual> members;
  Model model;
  Unevenness unevenness;
  /// How many of the members the sums stand for.
  std::size_t absorbed = 0;
  /// How many points it had when its kind was chosen.
  int chosen_at = 0;
  /// Whether it has changed too little since to be worth fitting again.
  bool is_settled = false;

 private:
  explicit Region(const RegionSums& sums) : RegionSums(sums) {}
};

/// Without a sensor, either side of a surface may be its positive one. This is `model` with the side that `other` has
/// at a place.
[[nodiscard]] inline Model facing_as(const CellSource& cells, const Model& model, const Model& other,
                                     const Vector3& at) {
  return !cells.facts.sensor && model.gradient(at).dot(other.gradient(at)) < 0 ? model.flipped() : model;
}

using Regions = std::vector<Region>;

/// The same regions without those that have no members, largest first.
[[nodiscard]] Regions tidied(Regions regions);

}  // namespace rangeseg
