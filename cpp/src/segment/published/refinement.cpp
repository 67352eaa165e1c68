#include "segment/published/refinement.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "rangeseg/interrupt.hpp"

namespace rangeseg {
namespace {

/// r_point: the squared distance at which a point is off a surface, over the variance of its noise. The paper gives no
/// value; this is that of its other two ratios.
constexpr double kPointRatio = 25;

struct Holding {
  int region = -1;
  Mask mask = 0;
};

/// A region that may take points of a cell.
struct Rival {
  int region;
  Model model;
  /// Of the squared distance.
  double limit;
  Mask won;
};

/// The regions that hold a cell or any of the eight round it.
std::vector<int> regions_round(const Lattice& lattice, std::span<const Holding> holdings, int cell) {
  std::vector<int> regions;
  for (const int down : {-lattice.stride(), 0, lattice.stride()}) {
    for (const int right : {-1, 0, 1}) {
      const int region = holdings[cell + down + right].region;
      if (region >= 0 && std::ranges::count(regions, region) == 0) regions.push_back(region);
    }
  }
  return regions;
}

void give_to_nearest(const Grid& grid, const Piece& piece, std::span<Rival> rivals) {
  each_point(grid, piece, [&](int pixel, const Vector3& point) {
    Rival* nearest = nullptr;
    double least = kInfinity;
    for (Rival& rival : rivals) {
      if (const double distance = squared_distance(rival.model, point); distance < std::min(least, rival.limit)) {
        least = distance;
        nearest = &rival;
      }
    }
    if (nearest != nullptr) nearest->won |= 1U << pixel;
  });
}

}  // namespace

std::vector<std::vector<CellResidual>> refine_points(const Grid& grid, const PublishedMethod& method,
                                                     std::span<const Cluster> regions) {
  std::vector<Holding> holdings(grid.valid.size());
  for (int region = 0; region < std::ssize(regions); ++region) {
    for (const CellResidual& member : regions[region].members) holdings[member.cell] = {region, member.mask};
  }
  std::vector<std::vector<CellResidual>> refined(regions.size());
  for (int cell = 0; cell < std::ssize(holdings); ++cell) {
    if (grid.valid[cell] == 0) continue;
    InterruptScope::check();
    const std::vector<int> near = regions_round(grid.lattice(), holdings, cell);
    const Mask kept = near.size() == 1 ? holdings[cell].mask : 0;
    std::vector<Rival> rivals;
    for (const int region : near) {
      const Primitive& primitive = regions[region].primitive;
      const double limit = method.point_distance ? square(*method.point_distance / grid.placement.scale)
                                                 : kPointRatio * primitive.noise();
      rivals.push_back({region, primitive.model(), limit, kept});
    }
    give_to_nearest(grid, {cell, static_cast<Mask>(grid.valid[cell] & ~kept)}, rivals);
    for (const Rival& rival : rivals) {
      if (rival.won != 0) refined[rival.region].push_back({{cell, rival.won}});
    }
  }
  return refined;
}

}  // namespace rangeseg
