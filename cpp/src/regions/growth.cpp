#include "regions/growth.hpp"

#include <cstdint>
#include <utility>

#include "base/threads.hpp"
#include "regions/kind_choice.hpp"
#include "regions/sowing.hpp"

namespace rangeseg {
namespace {

/// Lets each region go of the cells that others took and choose its kind again, and spread if that has moved it.
Regions reviewed(const TestLimits& tests, CellOwners& owners, Regions regions) {
  // What a larger region loses at its border does not move it.
  constexpr std::size_t kMovable = 200;
  const auto count = static_cast<int>(regions.size());
  std::vector<std::uint8_t> has_moved(count, 0);
  parallel_for(tests.threads(), count, [&](int k) {
    Region& region = regions[k];
    const bool has_lost = owners.keep_own(tests, region, k);
    if (region.members.empty()) return;
    const Kind before = region.model.kind;
    reconsider(tests, region);
    has_moved[k] = region.model.kind != before || (has_lost && region.members.size() < kMovable) ? 1 : 0;
    if (has_moved[k] != 0) tests.cells().measure(region.model, region.members, kNoLimit);
  });
  Grower grower(tests, owners);
  for (int k = 0; k < count; ++k) {
    if (has_moved[k] == 0) continue;
    Region& region = regions[k];
    owners.keep_own(tests, region, k);
    if (region.members.empty()) continue;
    const Unevenness own = std::exchange(region.unevenness, {});
    grower.spread(region, k);
    region.unevenness = own;
    owners.claim(tests, region, k);
  }
  for (int k = 0; k < count; ++k) owners.keep_own(tests, regions[k], k);
  return tidied(std::move(regions));
}

}  // namespace

Regions grow_regions(const TestLimits& tests, std::span<const Mask> open, const SeedRounds& rounds) {
  CellOwners owners(open);
  Sowing sowing(tests, owners);
  for (const auto& round : rounds) sowing.sow(*round);
  return reviewed(tests, owners, std::move(sowing.regions));
}

}  // namespace rangeseg
