#include "regions/splitting.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rangeseg/interrupt.hpp"
#include "regions/kinds.hpp"

namespace rangeseg {
namespace {

/// A region is sliced this finely, and may be cut between any two slices.
constexpr int kSlices = 8;
constexpr std::size_t kFewestCells = 3 * kSlices;
/// A larger region has seen so many cells that growth would have stopped.
constexpr std::size_t kMostCells = 800;

/// The best of many cuts gains this much more by chance than a given one would.
constexpr double kSearched = 1.5;

struct Split {
  Region first;
  Region second;
  double gain;
};

/// The directions in which a region's shape may change: along and across its bend, or its outline if it is flat.
std::array<Vector3, 2> directions(const Region& region) {
  Model shape = region.model;
  if (shape.kind == Kind::plane || shape.kind == Kind::sphere) shape.form = region.fitter.moments().scatter();
  const Vector3 ruling = shape.bending().ruling;
  return {ruling, shape.normal().cross(ruling)};
}

/// The best cut across `direction`, if its residuals vary that way more than noise would make them.
std::optional<Split> best_cut(const TestLimits& tests, const Region& region, const Vector3& direction) {
  std::vector<std::pair<double, CellResidual>> ranked;
  for (const CellResidual& member : region.members) {
    // Along the surface, not the ray: the noise must not choose the side.
    const Vector3 point = tests.grid().point(member);
    const std::optional<Foot> foot = foot_on(region.model, region.fitter.sensor(), point);
    ranked.emplace_back(direction.dot(foot ? foot->point : point), member);
  }
  std::ranges::stable_sort(ranked, {}, &std::pair<double, CellResidual>::first);
  std::array<std::vector<CellResidual>, kSlices> slices;
  for (std::size_t k = 0; k < ranked.size(); ++k) slices[k * kSlices / ranked.size()].push_back(ranked[k].second);

  const double unit = tests.chance(region);
  double uneven = 0;
  for (const std::vector<CellResidual>& slice : slices) {
    double sum = 0;
    for (const CellResidual& member : slice) sum += member.mean;
    uneven += square(sum / static_cast<double>(slice.size())) / kSlices;
  }
  if (uneven < kSlices * unit) return std::nullopt;

  std::vector<Region> from_start;
  from_start.reserve(kSlices);
  for (int k = 0; k < kSlices; ++k) from_start.emplace_back(tests.cells(), slices[k]);
  std::vector<Region> from_end = from_start;
  for (int k = 1; k + 1 < kSlices; ++k) {
    from_start[k].join(from_start[k - 1]);
    from_end[kSlices - 1 - k].join(from_end[kSlices - k]);
  }
  std::optional<Split> best;
  for (int k = 0; k + 1 < kSlices; ++k) {
    double gain = tests.price(region.model.kind, region);
    for (Region* part : {&from_start[k], &from_end[k + 1]}) {
      part->model = region.model;
      part->model = choose_kind(tests, *part).value_or(region.model);
      gain += (part->mean_square(region.model) - part->mean_square(part->model)) / tests.mode_variance(*part) -
              tests.price(part->model.kind, *part);
    }
    if (!best || gain > best->gain) best = {from_start[k], from_end[k + 1], gain};
  }
  return best;
}

}  // namespace

bool split_regions(const TestLimits& tests, CellOwners& owners, std::vector<Region>& regions) {
  // In white noise growth sees a junction well enough, and under warp no test of a whole region does.
  const Spectrum& spectrum = tests.spectrum();
  if (!spectrum.is_blurred() || spectrum.is_warped() || !spectrum.has_flat_reference) return false;
  const std::size_t before = regions.size();
  const std::size_t most = 2 * before;
  for (std::size_t number = 0; number < std::min(most, regions.size()); ++number) {
    Region& region = regions[number];
    if (region.members.size() < kFewestCells || region.members.size() > kMostCells || region.bulge > 0) continue;
    InterruptScope::check();
    tests.review(region);
    std::optional<Split> best;
    for (const Vector3& direction : directions(region)) {
      std::optional<Split> cut = best_cut(tests, region, direction);
      if (cut && (!best || cut->gain > best->gain)) best = std::move(cut);
    }
    if (!best || best->gain < kSearched * tests.thresholds().limit(freedom(Kind::plane)) * tests.strictness(region))
      continue;
    // The larger part goes last, so that it is looked at again.
    if (best->first.pixels > best->second.pixels) std::swap(best->first, best->second);
    region = std::move(best->first);
    for (const CellResidual& member : best->second.members)
      owners.owner[member.cell] = static_cast<int>(regions.size());
    regions.push_back(std::move(best->second));
  }
  return regions.size() > before;
}

}  // namespace rangeseg
