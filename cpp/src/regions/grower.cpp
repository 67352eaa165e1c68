#include "regions/grower.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "rangeseg/interrupt.hpp"
#include "regions/kind_choice.hpp"

namespace rangeseg {
namespace {

/// A region is refitted each time it has grown by this factor.
constexpr double kRefitGrowth = 1.5;
/// A change of size by less than this share leaves a fit as it was.
constexpr double kSlightChange = 0.03;
/// A cell within this many times the limits may yet pass, once the fit is better.
constexpr float kDoubtful = 4;
/// A richer kind must reach this many times as far to replace a region's own, and a simpler one may reach as much less.
constexpr double kClearlyFurther = 1.2;

/// A cell's sum of squares, as if it were whole.
float cost_of(float mean, float scatter) { return kCellPixels * mean * mean + scatter; }

/// Whether a surface is anywhere near the points of a region, as far as its sums can tell.
bool admits_own(const Region& region, const Model& surface, const CellLimits& limits) {
  return !is_quadric(surface.kind) || region.mean_square(surface) < square(kDoubtful * (limits.pixel + limits.mean));
}

/// Brings a region's fit up to date after it has lost members.
void shrink(const TestLimits& tests, Region& region) {
  if (region.members.empty()) return;
  if (static_cast<double>(region.members.size()) < (1 - kSlightChange) * static_cast<double>(region.absorbed)) {
    region.recount(tests.cells());
    region.model = refit(tests, region).value_or(region.model);
  }
  region.absorbed = region.members.size();
}

}  // namespace

void CellOwners::claim(const TestLimits& tests, const Region& region, int number) {
  const float own_share = 1 - tests.limits(region).shared;
  for (const CellResidual& member : region.members) {
    owner[member.cell] = number;
    cost[member.cell] = cost_of(member.mean * own_share, member.scatter);
  }
}

bool CellOwners::keep_own(const TestLimits& tests, Region& region, int number) const {
  if (std::erase_if(region.members, [&](const CellResidual& member) { return owner[member.cell] != number; }) == 0)
    return false;
  shrink(tests, region);
  return true;
}

void Grower::look_round(std::span<const CellResidual> members) {
  // Which neighbours are new cannot be foreseen, so each is written down and then kept or not, with no branch.
  std::size_t size = frontier_.size();
  frontier_.resize(size + members.size() * tests_.cells().facts.degree);
  for (const CellResidual& member : members) {
    for (const int cell : tests_.cells().neighbours(member.cell)) {
      const Mask open = owners_.open[cell];
      frontier_[size] = {cell, member.mean};
      // One point alone cannot vouch for a cell.
      size += static_cast<int>(marks_.visit(cell)) & static_cast<int>((open & (open - 1)) != 0);
    }
  }
  frontier_.resize(size);
}

bool Grower::may_take(const CellResidual& member, int own) const {
  const float cost = cost_of(member.mean, member.scatter);
  const bool is_granted = owners_.owner[member.cell] == own || owners_.yields(member.cell, cost);
  if (requests != nullptr) requests->push_back({member.cell, cost, is_granted});
  return is_granted;
}

void Grower::try_frontier(Region& region, const CellLimits& limits, int own) {
  std::swap(wave_, frontier_);
  frontier_.clear();
  tested_.resize(wave_.size());
  for (std::size_t k = 0; k < wave_.size(); ++k) tested_[k] = {{wave_[k].cell, owners_.open[wave_[k].cell]}};
  tests_.cells().measure(region.model, tested_, limits.scatter);
  const std::size_t before = region.members.size();
  for (std::size_t k = 0; k < wave_.size(); ++k) {
    const CellResidual& member = tested_[k];
    // Slow error may carry a cell far from the surface, but not far from the cell before it: that is a ledge.
    const bool follows =
        std::abs(member.mean - limits.shared * wave_[k].beside) < limits.step || member.mask != kWholeCell;
    if (follows && limits.admit(member) && may_take(member, own)) {
      region.members.push_back(member);
    } else if (limits.admit(member, kDoubtful)) {
      doubtful_.push_back(wave_[k]);
    }
  }
  look_round(std::span(region.members).subspan(before));
}

void Grower::spread(Region& region, int own) {
  marks_.clear();
  frontier_.clear();
  doubtful_.clear();
  for (const CellResidual& member : region.members) marks_.visit(member.cell);
  look_round(region.members);
  CellLimits limits = tests_.limits(region);
  auto retried = static_cast<double>(region.members.size());
  while (!frontier_.empty()) {
    try_frontier(region, limits, own);
    const auto size = static_cast<double>(region.members.size());
    if (!frontier_.empty() && size < kRefitGrowth * static_cast<double>(region.absorbed)) continue;
    if (region.members.size() == region.absorbed) break;
    InterruptScope::check();
    region.absorb(tests_.cells());
    const std::optional<Model> model = refit(tests_, region);
    // A fit that has diverged may overflow the kernels, and then seem to suit every cell.
    if (!model || !admits_own(region, *model, limits)) break;
    region.model = *model;
    limits = tests_.limits(region);
    if (frontier_.empty() && size > (1 + kSlightChange) * retried) {
      std::swap(frontier_, doubtful_);
      retried = size;
    }
  }
}

bool Grower::prune(Region& region) const {
  const CellLimits limits = tests_.limits(region);
  const std::size_t before = region.members.size();
  tests_.cells().measure(region.model, region.members, limits.scatter);
  std::erase_if(region.members, [&](const CellResidual& member) { return !limits.admit(member); });
  if (region.members.size() * 2 <= before) return false;
  shrink(tests_, region);
  return true;
}

std::optional<Region> Grower::grow(Region seed) {
  constexpr int kRungs = 4;  // From a plane to a general quadric, and one step back.
  if (!prune(seed)) return std::nullopt;
  spread(seed);
  for (int rung = 0; rung < kRungs; ++rung) {
    const std::optional<Model> model = propose_kind(tests_, seed);
    if (!model || model->kind == seed.model.kind) break;
    Region challenger = seed;
    challenger.model = *model;
    if (!prune(challenger)) break;
    spread(challenger);
    const bool is_simpler = freedom(model->kind) < freedom(seed.model.kind);
    if (challenger.pixels < seed.pixels * (is_simpler ? 1 / kClearlyFurther : kClearlyFurther)) break;
    // A richer kind that reaches further at the cost of the points that it began with spans two faces.
    const double allowed = tests_.thresholds().limit(freedom(Kind::plane)) * tests_.chance(seed);
    if (!is_simpler && seed.rise(tests_.cells(), challenger.model) > allowed) break;
    seed = std::move(challenger);
  }
  return seed;
}

}  // namespace rangeseg
