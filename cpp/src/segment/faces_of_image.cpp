#include "segment/faces_of_image.hpp"

#include <optional>
#include <utility>

#include "base/threads.hpp"
#include "regions/growth.hpp"
#include "regions/junctions.hpp"
#include "regions/kind_choice.hpp"
#include "regions/merging.hpp"
#include "sources/image/labels/bidding.hpp"
#include "sources/image/labels/components.hpp"
#include "sources/image/seeds.hpp"

namespace rangeseg {
namespace {

/// The same regions, each after change(tests, region).
Regions each(const TestLimits& tests, Regions regions, void (*change)(const TestLimits&, Region&)) {
  parallel_for(tests.threads(), static_cast<int>(regions.size()), [&](int k) { change(tests, regions[k]); });
  return regions;
}

Regions merged(const TestLimits& tests, Regions regions) {
  return each(tests, merge_regions(tests, std::move(regions)), polish);
}

/// The connected faces that the regions win pixel by pixel, each with its region's surface.
Regions label_pixels(const TestLimits& tests, const ImageCells& cells, const Regions& regions) {
  std::vector<Bidder> bidders;
  bidders.reserve(regions.size());
  for (const Region& region : regions) {
    bidders.push_back(
        {&region.model, region.members, tests.limits(region).pixel, static_cast<float>(tests.stray(region))});
  }
  std::vector<Face> faces =
      find_faces(cells.grid(), bid_for_pixels(cells, bidders, find_junctions(tests, regions)), tests.min_pixels());
  std::vector<std::optional<Region>> summed(faces.size());
  parallel_for(tests.threads(), static_cast<int>(faces.size()), [&](int k) {
    const Region& region = regions[faces[k].region];
    summed[k].emplace(cells, std::move(faces[k].members), region.model).unevenness = region.unevenness;
  });
  Regions labelled;
  labelled.reserve(faces.size());
  for (std::optional<Region>& face : summed) {
    if (face) labelled.push_back(*std::move(face));
  }
  return tidied(std::move(labelled));
}

/// The same regions, and those that grow from the pixels that they leave.
Regions with_thin_faces(const TestLimits& tests, const ImageCells& cells, Regions regions) {
  std::vector<Mask> left = cells.grid().usable;
  for (const Region& region : regions) {
    for (const CellResidual& member : region.members) left[member.cell] &= ~member.mask;
  }
  for (Region& thin : grow_regions(tests, left, leftover_seeds(cells.samples()))) regions.push_back(std::move(thin));
  return tidied(std::move(regions));
}

}  // namespace

Regions find_dominant_regions(const TestLimits& tests, const ImageCells& cells) {
  return merged(tests, grow_regions(tests, cells.facts.usable, cell_seeds(cells.samples())));
}

Regions settle_faces(const TestLimits& tests, const ImageCells& cells, const Regions& dominant) {
  const auto refitted = [&](const Regions& regions) {
    return each(tests, label_pixels(tests, cells, regions), reconsider);
  };
  // Better borders give better surfaces, and those better borders. A third round changes no measure of accuracy.
  Regions faces = merged(tests, with_thin_faces(tests, cells, refitted(dominant)));
  faces = merged(tests, refitted(faces));
  return label_pixels(tests, cells, faces);
}

}  // namespace rangeseg
