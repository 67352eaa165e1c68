#include "segment/slivers.hpp"

#include <algorithm>

namespace rangeseg {

void dissolve_slivers(const Judge& judge, std::span<const Contact> contacts, Territory& territory,
                      std::vector<Region>& regions) {
  // A rounded edge is narrow, and lies within a few pixels of the faces beside it.
  constexpr std::size_t kMostCells = 40;
  constexpr double kWidest = 16;
  constexpr double kDeepest = 2.5;
  if (!judge.spectrum().is_warped()) return;
  const Grid& grid = judge.grid();
  std::vector<std::vector<int>> larger(regions.size());
  for (const Contact& contact : contacts) {
    const bool first_is_small = regions[contact.first].pixels < regions[contact.second].pixels;
    larger[first_is_small ? contact.first : contact.second].push_back(first_is_small ? contact.second : contact.first);
  }
  for (std::size_t number = 0; number < regions.size(); ++number) {
    Region& region = regions[number];
    if (larger[number].empty() || region.members.empty() || region.members.size() > kMostCells ||
        region.width(grid) * grid.step > kWidest)
      continue;
    const auto is_explained = [&](const Member& member) {
      const Vector3 point = grid.point(member);
      const double pixel = grid.footprint(point) / grid.step;
      return std::ranges::any_of(larger[number], [&](int other) {
        const Model& model = regions[other].model;
        return square(model.value(point)) < square(kDeepest * pixel) * model.gradient(point).squaredNorm();
      });
    };
    if (std::ranges::count_if(region.members, is_explained) < std::ssize(region.members) * 3 / 4) continue;
    for (const Member& member : region.members) territory.owner[member.cell] = kNobody;
    region.members.clear();
  }
}

}  // namespace rangeseg
