#include "regions/slivers.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace rangeseg {
namespace {

double squared_distance(const Model& model, const Vector3& point) {
  return square(model.value(point)) / model.gradient(point).squaredNorm();
}

/// A small region and its larger neighbours.
struct Sliver {
  const Grid& grid;
  const Region& region;
  std::vector<const Model*> beside;

  [[nodiscard]] double to_nearest(const Vector3& point) const {
    double least = std::numeric_limits<double>::infinity();
    for (const Model* model : beside) least = std::min(least, squared_distance(*model, point));
    return least;
  }

  /// A rounded edge lies within a few pixels of the faces beside it.
  [[nodiscard]] bool is_rounded_edge() const {
    constexpr double kDeepest = 2.5;
    const auto is_near = [&](const CellResidual& member) {
      const Vector3 point = grid.point(member);
      return to_nearest(point) < square(kDeepest * grid.footprint(point) / grid.step);
    };
    return std::ranges::count_if(region.members, is_near) >= std::ssize(region.members) * 3 / 4;
  }

  /// Cells across a low ledge or a crease make a curve, but pixel by pixel the faces beside them fit better.
  [[nodiscard]] bool is_straddling() const {
    double surplus = 0;
    for (const CellResidual& member : region.members) {
      for (unsigned pixels = member.mask; pixels != 0; pixels &= pixels - 1) {
        const Vector3 point = grid.point(member.cell, std::countr_zero(pixels));
        surplus += to_nearest(point) - squared_distance(region.model, point);
      }
    }
    return surplus < 0;
  }
};

}  // namespace

void dissolve_slivers(const TestLimits& tests, std::span<const Contact> contacts, CellOwners& owners,
                      std::vector<Region>& regions) {
  constexpr std::size_t kMostCells = 40;
  constexpr double kWidest = 16;  // Pixels.
  const Grid& grid = tests.grid();
  const bool is_warped = tests.spectrum().is_warped();
  // Under blur alone, the nearer of two surfaces fits the shared noise too well for the pixels to tell.
  if (!is_warped && tests.spectrum().is_blurred()) return;
  std::vector<std::vector<const Model*>> larger(regions.size());
  for (const Contact& contact : contacts) {
    const bool first_is_small = regions[contact.first].pixels < regions[contact.second].pixels;
    larger[first_is_small ? contact.first : contact.second].push_back(
        &regions[first_is_small ? contact.second : contact.first].model);
  }
  for (std::size_t number = 0; number < regions.size(); ++number) {
    Region& region = regions[number];
    if (larger[number].empty() || region.members.size() > kMostCells || region.width(grid) * grid.step > kWidest)
      continue;
    const Sliver sliver = {grid, region, larger[number]};
    if (!(is_warped ? sliver.is_rounded_edge() : sliver.is_straddling())) continue;
    for (const CellResidual& member : region.members) owners.owner[member.cell] = kNobody;
    region.members.clear();
  }
}

}  // namespace rangeseg
