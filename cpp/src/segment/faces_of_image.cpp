#include "segment/faces_of_image.hpp"

#include <algorithm>
#include <utility>

#include "regions/growth.hpp"
#include "regions/junctions.hpp"
#include "regions/kind_choice.hpp"
#include "regions/passes.hpp"
#include "sources/image/labels/bidding.hpp"
#include "sources/image/labels/components.hpp"
#include "sources/image/seeds.hpp"

namespace rangeseg {
namespace {

/// The connected faces that the regions win pixel by pixel, each with its region's surface.
Regions label_pixels(const TestLimits& tests, const ImageCells& cells, const Regions& regions) {
  std::vector<Bidder> bidders;
  bidders.reserve(regions.size());
  for (const Region& region : regions) {
    bidders.push_back(
        {&region.model, region.members, tests.limits(region).pixel, static_cast<float>(tests.stray(region))});
  }
  const std::vector<Claims> claims = bid_for_pixels(cells, bidders, find_junctions(tests, regions), tests.threads());
  return summed(tests, regions, find_faces(cells.grid(), claims, tests.min_pixels(), tests.threads()));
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

/// Growth allows for slow error, and may thereby run on from one thing to another that happens to be level with it. A
/// region that is then more uneven than the sensor accounts for is grown again with a part of that allowance.
Regions with_runaways_regrown(const TestLimits& tests, const ImageCells& cells, Regions regions) {
  // With none, a warped face would fall into pieces.
  constexpr double kAllowanceLeft = 0.1;
  std::vector<Mask> released(cells.size(), 0);
  const std::size_t runaways = std::erase_if(regions, [&](const Region& region) {
    if (!(tests.errors().slow > 0 && region.unevenness.variance > tests.errors().total() + tests.slow(region)))
      return false;
    for (const Piece& piece : region.members) released[piece.cell] = cells.facts.usable[piece.cell];
    return true;
  });
  if (runaways == 0) return regions;
  ErrorModel strict = tests.errors();
  strict.slow *= kAllowanceLeft;
  for (Region& part : grow_regions(tests.with_slow_error(strict), released, cell_seeds(cells.samples())))
    regions.push_back(std::move(part));
  return tidied(std::move(regions));
}

}  // namespace

Regions find_dominant_regions(const TestLimits& tests, const ImageCells& cells) {
  Regions regions = grow_regions(tests, cells.facts.usable, cell_seeds(cells.samples()));
  return merged(tests, with_runaways_regrown(tests, cells, std::move(regions)));
}

Regions settle_faces(const TestLimits& tests, const ImageCells& cells, const Regions& dominant) {
  // Better borders give better surfaces, and those better borders. A third round changes no measure of accuracy.
  Regions faces = each(tests, label_pixels(tests, cells, dominant), trim_and_reconsider);
  faces = merged(tests, with_thin_faces(tests, cells, std::move(faces)));
  // Samples a cell's width apart draw no border finely enough to gain by the second.
  if (cells.grid().step < kCellSide) faces = merged(tests, each(tests, label_pixels(tests, cells, faces), reconsider));
  return label_pixels(tests, cells, faces);
}

}  // namespace rangeseg
