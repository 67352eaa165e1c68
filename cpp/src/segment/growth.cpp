#include "segment/growth.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "rangeseg/interrupt.hpp"
#include "segment/tune.hpp"

namespace rangeseg {
namespace {

/// A region is refitted each time it has grown by this factor.
constexpr double kRefitGrowth = 1.5;
/// Fewer pixels than this cannot vouch for a cell.
constexpr int kFewestInCell = 4;
/// A cell within this many times the limits may yet pass, once the fit is better.
constexpr float kDoubtful = 4;

}  // namespace

float Grower::cost(float mean, float scatter) const {
  const Spectrum& spectrum = judge_.spectrum();
  return (kCellPixels * mean * mean + scatter) / static_cast<float>(kCellPixels * spectrum.between);
}

void Grower::look_round(const Member& member) {
  for (const int cell : judge_.grid().neighbours(member.cell)) {
    if (territory_.visit[cell] == territory_.visits) continue;
    territory_.visit[cell] = territory_.visits;
    if (const Mask open = territory_.open[cell]; open == kWholeCell || count(open) >= TUNE(FEWEST, 2)) {
      frontier_.push_back({cell, member.mean});
    }
  }
}

void Grower::try_frontier(Region& region, const Limits& limits, int own) {
  std::swap(wave_, frontier_);
  frontier_.clear();
  tested_.resize(wave_.size());
  for (std::size_t k = 0; k < wave_.size(); ++k) tested_[k] = {{wave_[k].cell, territory_.open[wave_[k].cell]}};
  measure(judge_.cells(), Probe(region.model, judge_.grid()), tested_, limits.scatter);
  for (std::size_t k = 0; k < wave_.size(); ++k) {
    const Member& member = tested_[k];
    const int owner = territory_.owner[member.cell];
    const bool follows = std::abs(member.mean - limits.shared * wave_[k].beside) < limits.step || member.mask != kWholeCell;
    const bool is_free = owner == kNobody || owner == own ||
                         cost(member.mean, member.scatter) < territory_.cost[member.cell] - TUNE(STEAL, 0.2);
    if (is_free && follows && limits.admit(member)) {
      region.members.push_back(member);
      look_round(member);
    } else if (limits.admit(member, kDoubtful)) {
      doubtful_.push_back(wave_[k]);
    }
  }
}

void Grower::spread(Region& region, int own) {
  ++territory_.visits;
  frontier_.clear();
  doubtful_.clear();
  for (const Member& member : region.members) territory_.visit[member.cell] = territory_.visits;
  for (const Member& member : region.members) look_round(member);
  Limits limits = judge_.limits(region);
  auto retried = static_cast<double>(region.members.size());
  while (!frontier_.empty()) {
    try_frontier(region, limits, own);
    const auto size = static_cast<double>(region.members.size());
    if (!frontier_.empty() && size < kRefitGrowth * static_cast<double>(region.absorbed)) continue;
    if (region.members.size() == region.absorbed) break;
    InterruptScope::check();
    region.absorb(judge_.cells());
    const std::optional<Model> model = judge_.refit(region);
    if (!model) break;
    region.model = *model;
    limits = judge_.limits(region);
    if (frontier_.empty() && size > TUNE(RETRY, 1.03) * retried) {
      std::swap(frontier_, doubtful_);
      retried = size;
    }
  }
}

bool Grower::prune(Region& region) const {
  const Limits limits = judge_.limits(region);
  const std::size_t before = region.members.size();
  measure(judge_.cells(), Probe(region.model, judge_.grid()), region.members, limits.scatter);
  std::erase_if(region.members, [&](const Member& member) { return !limits.admit(member); });
  if (region.members.size() == before) return true;
  if (region.members.size() * 2 <= before) return false;
  region.recount(judge_.cells());
  region.model = judge_.refit(region).value_or(region.model);
  return true;
}

bool Grower::supersedes(const Region& challenger, const Region& holder) const {
  const Kind kind = challenger.model.kind;
  if (kind < holder.model.kind) return challenger.pixels * TUNE(FURTHER, 1.3) > holder.pixels;
  // A shape that straddles two faces also reaches further, but suits the holder's own cells less well.
  const double loss = (holder.mean_square(challenger.model) - holder.mean_square(holder.model)) / judge_.mode_variance(holder);
  DEBUG("   challenger %d px %g holder %d px %g loss %.1f\n", int(kind), challenger.pixels, int(holder.model.kind), holder.pixels, loss);
  if (holder.model.kind != Kind::plane && kind != Kind::quadric && challenger.pixels > TUNE(FURTHER2, 1.0) * holder.pixels) return true;
  return challenger.pixels > TUNE(FURTHER, 1.3) * holder.pixels && loss < TUNE(LOSS, 1) * judge_.price(Kind::cone, holder);
}

std::optional<Region> Grower::grow(Region seed) {
  constexpr int kRungs = 4;  // From a plane to a general quadric, and one step back.
  if (!prune(seed)) return std::nullopt;
  spread(seed);
  for (int rung = 0; rung < kRungs; ++rung) {
    const std::optional<Model> model = judge_.choose(seed);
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
  const float own_share = 1 - judge_.limits(region).shared;
  for (const Member& member : region.members) {
    territory_.owner[member.cell] = number;
    territory_.cost[member.cell] = cost(member.mean * own_share, member.scatter);
  }
}

void Grower::settle(std::vector<Region>& regions, std::size_t first) {
  for (auto number = static_cast<int>(first); number < std::ssize(regions); ++number) {
    Region& region = regions[number];
    territory_.keep_own(region, number);
    if (region.members.empty()) continue;
    const bool has_lost = region.members.size() != region.absorbed;
    if (region.members.size() < region.absorbed * TUNE(LOSTMIN, 0.97)) {
      region.recount(judge_.cells());
      region.model = judge_.refit(region).value_or(region.model);
    }
    region.absorbed = region.members.size();
    const Kind before = region.model.kind;
    judge_.review(region, stride_for(region.members.size(), TUNE(REVIEW, 64)));
    if (!region.is_settled() || before != Kind::plane) region.model = territory_.choose(judge_, region, number);
    DEBUG("settle %d kind %d -> %d px %g excess %.2f level %.2f\n", number, int(before), int(region.model.kind), region.pixels, region.excess, region.level());
    if (region.model.kind == before && (!has_lost || region.members.size() > TUNE(RESPREAD, 200))) continue;
    judge_.review(region);
    spread(region, number);
    claim(region, number);
  }
  for (auto number = static_cast<int>(first); number < std::ssize(regions); ++number) {
    Region& region = regions[number];
    territory_.keep_own(region, number);
    if (region.members.empty() || region.members.size() >= region.absorbed * TUNE(LOSTMIN, 0.97)) {
      region.absorbed = region.members.size();
      continue;
    }
    region.recount(judge_.cells());
    region.model = judge_.refit(region).value_or(region.model);
  }
}

}  // namespace rangeseg
