#include "regions/growth.hpp"

#include <cstdint>
#include <utility>

#include "base/threads.hpp"
#include "rangeseg/merge_queue.hpp"
#include "regions/grower.hpp"
#include "regions/kind_choice.hpp"

namespace rangeseg {
namespace {

class Growth {
 public:
  Growth(const TestLimits& tests, std::span<const Mask> open)
      : tests_(tests), owners_(open), grower_(tests, owners_), free_(open.begin(), open.end()) {}

  /// Flat seeds go first, since a curved one may lie across a junction.
  void sow(const SeedRound& round) {
    MergeQueue queue;
    for (const Seed& seed : round.find(free_)) queue.push({seed.uncertainty, seed.cell, seed.cell});
    const auto gather = [&](int cell) {
      patch_.clear();
      return round.gather(cell, free_, patch_);
    };
    std::vector<int> curved;
    while (const auto entry = queue.pop()) {
      if (!gather(entry->first)) continue;
      Region seed(tests_.cells(), patch_);
      if (is_plainly_flat(seed)) {
        grow(std::move(seed));
      } else {
        curved.push_back(entry->first);
      }
    }
    for (const int cell : curved) {
      if (!gather(cell)) continue;
      Region seed(tests_.cells(), patch_);
      seed.model = seed.fitter.fit(Kind::plane).value_or(seed.model);
      const std::optional<Model> model = propose_kind(tests_, seed);
      seed.model = model.value_or(seed.model);
      model ? grow(std::move(seed)) : spend(seed);
    }
  }

  /// Lets each region go of the cells that others took and choose its kind again, and spread if that has moved it.
  Regions finish() {
    // What a larger region loses at its border does not move it.
    constexpr std::size_t kMovable = 200;
    const auto count = static_cast<int>(regions_.size());
    std::vector<std::uint8_t> has_moved(count, 0);
    parallel_for(tests_.threads(), count, [&](int k) {
      Region& region = regions_[k];
      const bool has_lost = owners_.keep_own(tests_, region, k);
      if (region.members.empty()) return;
      const Kind before = region.model.kind;
      reconsider(tests_, region);
      has_moved[k] = region.model.kind != before || (has_lost && region.members.size() < kMovable) ? 1 : 0;
      if (has_moved[k] != 0) tests_.cells().measure(region.model, region.members, kNoLimit);
    });
    for (int k = 0; k < count; ++k) {
      if (has_moved[k] == 0) continue;
      Region& region = regions_[k];
      owners_.keep_own(tests_, region, k);
      if (region.members.empty()) continue;
      const Unevenness own = std::exchange(region.unevenness, {});
      grower_.spread(region, k);
      region.unevenness = own;
      owners_.claim(tests_, region, k);
    }
    for (int k = 0; k < count; ++k) owners_.keep_own(tests_, regions_[k], k);
    return tidied(std::move(regions_));
  }

 private:
  /// Fits a plane to the seed. Returns whether it fits so well that no other kind need be tried.
  bool is_plainly_flat(Region& seed) const {
    const std::optional<Model> plane = tests_.allows(Kind::plane) ? seed.fitter.fit(Kind::plane) : std::nullopt;
    if (!plane) return false;
    seed.model = *plane;
    return seed.mean_square(*plane) <= kPlainly * (tests_.errors().total() + tests_.slow(seed));
  }

  /// Trying the same cells again would give the same.
  void spend(const Region& region) {
    for (const CellResidual& member : region.members) free_[member.cell] = 0;
  }

  void grow(Region seed) {
    spend(seed);
    std::optional<Region> region = grower_.grow(std::move(seed));
    // The border cells, which are not yet counted, may double a small region.
    if (!region || 2 * region->pixels < tests_.min_pixels()) return;
    spend(*region);
    owners_.claim(tests_, *region, static_cast<int>(regions_.size()));
    regions_.push_back(std::move(*region));
  }

  const TestLimits& tests_;
  CellOwners owners_;
  Grower grower_;
  std::vector<Mask> free_;
  std::vector<CellResidual> patch_;
  Regions regions_;
};

}  // namespace

Regions grow_regions(const TestLimits& tests, std::span<const Mask> open, const SeedRounds& rounds) {
  Growth growth(tests, open);
  for (const auto& round : rounds) growth.sow(*round);
  return growth.finish();
}

}  // namespace rangeseg
