#include "segment/slivers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "segment/tune.hpp"

namespace rangeseg {

bool dissolve_slivers(const Judge& judge, std::span<const Contact> contacts, Territory& territory, std::vector<Region>& regions) {
  if (!judge.spectrum().is_warped()) return false;
  const Grid& grid = judge.grid();
  std::vector<std::vector<int>> larger(regions.size());
  for (const Contact& contact : contacts) {
    const bool first_is_small = regions[contact.first].pixels < regions[contact.second].pixels;
    larger[first_is_small ? contact.first : contact.second].push_back(first_is_small ? contact.second : contact.first);
  }
  bool any = false;
  for (std::size_t number = 0; number < regions.size(); ++number) {
    Region& region = regions[number];
    if (larger[number].empty() || region.members.size() > TUNE(SLIVERN, 40) || region.width(grid) * grid.step > TUNE(SLIVERW, 16)) continue;
    const auto is_explained = [&](const Member& member) {
      const Vector3 point = grid.point(member);
      const double pixel = grid.pitch / grid.step * (grid.central ? point.norm() : 1);
      return std::ranges::any_of(larger[number], [&](int other) {
        const Model& model = regions[other].model;
        return square(model.value(point)) < square(TUNE(SLIVERD, 2.5) * pixel) * model.gradient(point).squaredNorm();
      });
    };
    if (std::ranges::count_if(region.members, is_explained) < TUNE(SLIVERS, 0.75) * std::ssize(region.members)) continue;
    for (const Member& member : region.members) territory.owner[member.cell] = kNobody;
    region.members.clear();
    any = true;
  }
  return any;
}

}  // namespace rangeseg
