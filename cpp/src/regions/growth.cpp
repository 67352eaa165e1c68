#include "regions/growth.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/threads.hpp"
#include "rangeseg/interrupt.hpp"
#include "regions/kinds.hpp"

namespace rangeseg {
namespace {

/// A region is refitted each time it has grown by this factor.
constexpr double kRefitGrowth = 1.5;
/// A change of size by less than this share leaves a fit as it was.
constexpr double kSlightChange = 0.03;
/// A cell within this many times the limits may yet pass, once the fit is better.
constexpr float kDoubtful = 4;
/// A region takes another's cell if its cost there is lower by this much; at zero, twins would trade cells on rounding.
constexpr float kClearlyBetter = 0.2F;
/// Another kind must reach this many times as far to replace a region's own.
constexpr double kClearlyFurther = 1.3;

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

float Grower::cost(float mean, float scatter) const {
  return (kCellPixels * mean * mean + scatter) / static_cast<float>(kCellPixels * tests_.spectrum().between);
}

void Grower::look_round(const CellResidual& member) {
  for (const int cell : tests_.grid().neighbours(member.cell)) {
    if (std::exchange(owners_.visit[cell], owners_.visits) == owners_.visits) continue;
    // One pixel alone cannot vouch for a cell.
    if (const Mask open = owners_.open[cell]; (open & (open - 1)) != 0) frontier_.push_back({cell, member.mean});
  }
}

void Grower::try_frontier(Region& region, const Limits& limits, int own) {
  std::swap(wave_, frontier_);
  frontier_.clear();
  tested_.resize(wave_.size());
  for (std::size_t k = 0; k < wave_.size(); ++k) tested_[k] = {{wave_[k].cell, owners_.open[wave_[k].cell]}};
  measure(tests_.cells(), Probe(region.model, tests_.grid()), tested_, limits.scatter);
  for (std::size_t k = 0; k < wave_.size(); ++k) {
    const CellResidual& member = tested_[k];
    const int owner = owners_.owner[member.cell];
    // Slow error may carry a cell far from the surface, but not far from the cell before it: that is a ledge.
    const bool follows =
        std::abs(member.mean - limits.shared * wave_[k].beside) < limits.step || member.mask != kWholeCell;
    const bool is_free = owner == kNobody || owner == own ||
                         cost(member.mean, member.scatter) < owners_.cost[member.cell] - kClearlyBetter;
    if (is_free && follows && limits.admit(member)) {
      region.members.push_back(member);
      look_round(member);
    } else if (limits.admit(member, kDoubtful)) {
      doubtful_.push_back(wave_[k]);
    }
  }
}

void Grower::spread(Region& region, int own) {
  ++owners_.visits;
  frontier_.clear();
  doubtful_.clear();
  for (const CellResidual& member : region.members) owners_.visit[member.cell] = owners_.visits;
  for (const CellResidual& member : region.members) look_round(member);
  Limits limits = tests_.limits(region);
  auto retried = static_cast<double>(region.members.size());
  while (!frontier_.empty()) {
    try_frontier(region, limits, own);
    const auto size = static_cast<double>(region.members.size());
    if (!frontier_.empty() && size < kRefitGrowth * static_cast<double>(region.absorbed)) continue;
    if (region.members.size() == region.absorbed) break;
    InterruptScope::check();
    region.absorb(tests_.cells());
    const std::optional<Model> model = refit(tests_, region);
    if (!model) break;
    region.model = *model;
    limits = tests_.limits(region);
    if (frontier_.empty() && size > (1 + kSlightChange) * retried) {
      std::swap(frontier_, doubtful_);
      retried = size;
    }
  }
}

bool Grower::prune(Region& region) const {
  const Limits limits = tests_.limits(region);
  const std::size_t before = region.members.size();
  measure(tests_.cells(), Probe(region.model, tests_.grid()), region.members, limits.scatter);
  std::erase_if(region.members, [&](const CellResidual& member) { return !limits.admit(member); });
  if (region.members.size() * 2 <= before) return false;
  shrink(tests_, region);
  return true;
}

bool Grower::supersedes(const Region& challenger, const Region& holder) const {
  const Kind kind = challenger.model.kind;
  if (kind < holder.model.kind) return challenger.pixels * kClearlyFurther > holder.pixels;
  if (holder.model.kind != Kind::plane && kind != Kind::quadric && challenger.pixels > holder.pixels) return true;
  // A shape that straddles two faces also reaches further, but suits the holder's own cells less well.
  const double loss =
      (holder.mean_square(challenger.model) - holder.mean_square(holder.model)) / tests_.mode_variance(holder);
  return challenger.pixels > kClearlyFurther * holder.pixels && loss < tests_.price(Kind::cone, holder);
}

std::optional<Region> Grower::grow(Region seed) {
  constexpr int kRungs = 4;  // From a plane to a general quadric, and one step back.
  if (!prune(seed)) return std::nullopt;
  spread(seed);
  for (int rung = 0; rung < kRungs; ++rung) {
    const std::optional<Model> model = propose_kind(tests_, seed);
    if (!model) break;
    if (model->kind == seed.model.kind) {
      seed.chosen_at = seed.pixels;
      break;
    }
    Region challenger = seed;
    challenger.model = *model;
    if (!prune(challenger)) break;
    spread(challenger);
    if (!supersedes(challenger, seed)) break;
    seed = std::move(challenger);
  }
  return seed;
}

void Grower::claim(const Region& region, int number) {
  const float own_share = 1 - tests_.limits(region).shared;
  for (const CellResidual& member : region.members) {
    owners_.owner[member.cell] = number;
    owners_.cost[member.cell] = cost(member.mean * own_share, member.scatter);
  }
}

void Grower::settle(std::vector<Region>& regions, int first) {
  // What a larger region loses at its border does not move it.
  constexpr std::size_t kMovable = 200;
  const int count = static_cast<int>(regions.size()) - first;
  std::vector<std::uint8_t> is_restless(count, 0);
  parallel_for(tests_.threads(), count, [&](int k) {
    Region& region = regions[first + k];
    const bool has_lost = owners_.keep_own(region, first + k);
    if (region.members.empty()) return;
    const Kind before = region.model.kind;
    shrink(tests_, region);
    tests_.review(region, stride_for(region.members.size(), kEnoughCells));
    if (!region.is_settled() || before != Kind::plane) reconsider(tests_, region, owners_.owner);
    is_restless[k] = region.model.kind != before || (has_lost && region.members.size() < kMovable) ? 1 : 0;
    if (is_restless[k] != 0) tests_.review(region);
  });
  for (int k = 0; k < count; ++k) {
    Region& region = regions[first + k];
    if (is_restless[k] == 0) continue;
    if (owners_.keep_own(region, first + k)) shrink(tests_, region);
    if (region.members.empty()) continue;
    spread(region, first + k);
    claim(region, first + k);
  }
  for (int k = 0; k < count; ++k) {
    if (owners_.keep_own(regions[first + k], first + k)) shrink(tests_, regions[first + k]);
  }
}

}  // namespace rangeseg
