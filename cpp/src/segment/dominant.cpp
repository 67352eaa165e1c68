#include "segment/dominant.hpp"

#include <utility>

#include "base/threads.hpp"
#include "faces/estimate.hpp"
#include "regions/free_form.hpp"
#include "regions/merging.hpp"
#include "regions/slivers.hpp"
#include "regions/splitting.hpp"
#include "sources/image/seeds.hpp"

namespace rangeseg {

DominantRegions find_dominant_regions(const TestLimits& tests, CellOwners& owners) {
  const Grid& grid = tests.grid();
  std::vector<Region> regions;
  owners.reset(grid.valid);
  grow_from_cells(tests, owners, regions);
  const std::vector<int> merged = merge_regions(tests, find_contacts(grid, owners), regions);
  for (int& owner : owners.owner) owner = owner == kNobody ? owner : merged[owner];
  std::vector<Contact> contacts = find_contacts(grid, owners);
  dissolve_slivers(tests, contacts, owners, regions);

  const auto survey = [&] {
    parallel_for(tests.threads(), static_cast<int>(regions.size()), [&](int k) { polish(tests, regions[k]); });
    return find_junctions(tests, contacts, regions);
  };
  std::vector<Junction> junctions = survey();
  // Better borders give better surfaces, and those better borders. Under warp the surfaces are too loose for that.
  if (!tests.spectrum().is_warped()) {
    const bool moved = straighten(tests, junctions, owners, regions);
    if (split_regions(tests, owners, regions) || moved) {
      contacts = find_contacts(grid, owners);
      junctions = survey();
    }
  }
  // Coarse cells are too few to show a free form.
  if (grid.step < kCellSide) mark_free_form(tests, owners, contacts, regions);
  return {std::move(regions), std::move(junctions)};
}

}  // namespace rangeseg
