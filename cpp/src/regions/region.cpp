#include "regions/region.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rangeseg {
namespace {

/// A point of the region that a float holds exactly, as the kernels need.
Vector3 origin_of(const Grid& grid, const std::vector<CellResidual>& members) {
  return grid.point(members[members.size() / 2]).cast<float>().cast<double>();
}

}  // namespace

Region::Region(const Cells& cells, std::vector<CellResidual> pieces)
    : members(std::move(pieces)), fitter(origin_of(cells.grid, members), cells.grid.sensor()) {
  absorb(cells);
}

void Region::absorb(const Cells& cells) {
  const auto fresh = std::span(members).subspan(absorbed);
  const int stride = stride_for(members.size(), kEnoughCells);
  add_points(cells, fresh, stride, fitter);
  for (std::size_t k = 0; k < fresh.size(); k += stride) {
    const CellResidual& member = representative(fresh, k, stride);
    sampled += count(member.mask);
    pixels += count(member.mask) * static_cast<double>(std::min<std::size_t>(stride, fresh.size() - k));
    const float ratio = cells.grid.cells.roughness[member.cell] / cells.variance[member.cell];
    if (member.mask == cells.grid.valid[member.cell] && ratio >= 0) {
      roughness += ratio;
      rough_cells += 1;
    }
  }
  absorbed = members.size();
}

void Region::recount(const Cells& cells) {
  fitter.moments() = {};
  pixels = sampled = roughness = rough_cells = 0;
  absorbed = 0;
  absorb(cells);
}

void Region::join(const Region& other) {
  members.insert(members.end(), other.members.begin(), other.members.end());
  fitter.add(other.fitter);
  excess = (excess * pixels + other.excess * other.pixels) / (pixels + other.pixels);
  bulge = (bulge * pixels + other.bulge * other.pixels) / (pixels + other.pixels);
  pixels += other.pixels;
  absorbed = members.size();
  sampled += other.sampled;
  roughness += other.roughness;
  rough_cells += other.rough_cells;
}

Region Region::outline(std::size_t witnesses) const {
  Region copy(fitter);
  copy.members = every(stride_for(members.size(), witnesses), members);
  copy.model = model;
  copy.pixels = pixels;
  copy.excess = excess;
  copy.bulge = bulge;
  copy.sampled = sampled;
  copy.roughness = roughness;
  copy.rough_cells = rough_cells;
  return copy;
}

double Region::width(const Grid& grid) const {
  const auto apart = [&](const CellResidual& a, const CellResidual& b) {
    const Lattice& lattice = grid.lattice();
    return square<double>(lattice.row(a.cell) - lattice.row(b.cell)) +
           square<double>(lattice.column(a.cell) - lattice.column(b.cell));
  };
  const auto furthest = [&](const CellResidual& from) {
    return *std::ranges::max_element(members, {}, [&](const CellResidual& member) { return apart(from, member); });
  };
  const CellResidual end = furthest(members.front());
  return pixels / (kCellSide * (1 + std::sqrt(apart(end, furthest(end)))));
}

double Region::level() const {
  constexpr double kPriorCells = 2;
  // One rough cell is an edge, not noise.
  constexpr double kFewestCells = 2;
  if (rough_cells < kFewestCells) return 1;
  // Finer roughness than the law's need not mean less of the coarser noise, so the level never falls below it.
  return std::max(1.0, (roughness + kPriorCells) / (rough_cells + kPriorCells));
}

}  // namespace rangeseg
