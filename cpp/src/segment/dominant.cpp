#include "segment/dominant.hpp"

#include <utility>

#include "base/threads.hpp"
#include "segment/estimate.hpp"
#include "segment/free_form.hpp"
#include "segment/merging.hpp"
#include "segment/seeds.hpp"
#include "segment/slivers.hpp"
#include "segment/splitting.hpp"

namespace rangeseg {

DominantRegions find_dominant_regions(const Judge& judge, Territory& territory) {
  const Grid& grid = judge.grid();
  std::vector<Region> regions;
  territory.reset(grid.valid);
  grow_from_cells(judge, territory, regions);
  const std::vector<int> merged = merge_regions(judge, find_contacts(grid, territory), regions);
  for (int& owner : territory.owner) owner = owner == kNobody ? owner : merged[owner];
  std::vector<Contact> contacts = find_contacts(grid, territory);
  dissolve_slivers(judge, contacts, territory, regions);

  const auto survey = [&] {
    parallel_for(judge.threads(), static_cast<int>(regions.size()), [&](int k) { polish(judge, regions[k]); });
    return find_junctions(judge, contacts, regions);
  };
  std::vector<Junction> junctions = survey();
  // Better borders give better surfaces, and those better borders. Under warp the surfaces are too loose for that.
  if (!judge.spectrum().is_warped()) {
    const bool moved = straighten(judge, junctions, territory, regions);
    if (split_regions(judge, territory, regions) || moved) {
      contacts = find_contacts(grid, territory);
      junctions = survey();
    }
  }
  // Coarse cells are too few to show a free form.
  if (grid.step < kCellSide) mark_free_form(judge, territory, contacts, regions);
  return {std::move(regions), std::move(junctions)};
}

}  // namespace rangeseg
