#include "segment/faces_of_cloud.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "regions/growth.hpp"
#include "regions/kind_choice.hpp"
#include "regions/passes.hpp"
#include "sources/cloud/components.hpp"
#include "sources/cloud/labelling.hpp"
#include "sources/cloud/narrow_faces.hpp"
#include "sources/cloud/parsimony.hpp"
#include "sources/cloud/patch_seeds.hpp"

namespace rangeseg {
namespace {

/// Two views of one face differ by a part of the noise however well they were registered, and two regions that each
/// have one view do not show it.
TestLimits for_merging(const TestLimits& tests) {
  constexpr double kLeastSlow = 0.02;  // A seventh of the deviation.
  ErrorModel errors = tests.errors();
  errors.slow = std::max(errors.slow, kLeastSlow * errors.total());
  return tests.with_slow_error(errors);
}

/// The connected faces that the regions win point by point, each with its region's surface.
Regions labelled(const TestLimits& tests, const CloudCells& cells, const Options& options, const Regions& regions) {
  std::vector<Face> faces = find_faces(cells, label_points(tests, cells, regions));
  std::erase_if(faces, [&](const Face& face) {
    return !is_enough(cells.samples(), options, face.members, regions[face.region].model.kind);
  });
  return summed(tests, regions, std::move(faces));
}

}  // namespace

Regions find_dominant_regions(const TestLimits& tests, const CloudCells& cells) {
  return merged(for_merging(tests), grow_regions(tests, cells.facts.usable, patch_seeds(cells.samples())));
}

Regions settle_faces(const TestLimits& tests, const CloudCells& cells, const Options& options,
                     const Regions& dominant) {
  // Each pass gives the next the axes of the faces that it found.
  const int passes = options.detail == Detail::coarse ? 0 : cells.samples().has_sharp_cells ? 6 : 3;
  const CloudCells points(cells.samples(), tests.errors(), CloudCells::Grain::points);
  const TestLimits point_tests(points, tests.thresholds(), options);
  const auto improved = [&](const Regions& regions) {
    return simplified(
        tests, cells,
        merged(for_merging(tests), each(tests, labelled(tests, cells, options, regions), trim_and_reconsider)));
  };
  std::vector<Mask> fresh(cells.size(), kWholeCell);
  Regions faces = improved(dominant);
  for (int pass = 0; pass < passes; ++pass) {
    Regions narrow = grow_narrow_faces(point_tests, points, options, faces, fresh);
    if (narrow.empty()) continue;
    std::ranges::move(narrow, std::back_inserter(faces));
    faces = improved(faces);
  }
  return labelled(tests, cells, options, faces);
}

}  // namespace rangeseg
