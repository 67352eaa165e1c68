#include "regions/passes.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/threads.hpp"
#include "regions/kind_choice.hpp"
#include "regions/merging.hpp"

namespace rangeseg {

Regions each(const TestLimits& tests, Regions regions, void (*change)(const TestLimits&, Region&)) {
  parallel_for(tests.threads(), static_cast<int>(regions.size()), [&](int k) {
    if (!regions[k].is_settled) change(tests, regions[k]);
  });
  return regions;
}

void trim_and_reconsider(const TestLimits& tests, Region& face) {
  // A pixel's limit is wider than a cell's, so pieces at a rim stray a little more than cells did in growth.
  constexpr float kSlack = 1.25F;
  const CellLimits limits = tests.limits(face);
  tests.cells().measure(face.model, face.members, kNoLimit);
  const auto is_off = [&](const CellResidual& member) { return !limits.admit({member, member.mean, 0}, kSlack); };
  if (!std::ranges::all_of(face.members, is_off) && std::erase_if(face.members, is_off) > 0)
    face.recount(tests.cells());
  reconsider(tests, face);
}

Regions merged(const TestLimits& tests, Regions regions) {
  return each(tests, merge_regions(tests, std::move(regions)), polish);
}

Regions summed(const TestLimits& tests, const Regions& regions, std::vector<Face> faces) {
  // What a face gains or loses at its rim says little of its shape, and less where the sensor has rounded that off.
  constexpr double kSharpLeeway = 0.005;
  constexpr double kRoundedLeeway = 0.06;
  const double leeway = tests.rounds_edges() ? kRoundedLeeway : kSharpLeeway;
  std::vector<std::optional<Region>> made(faces.size());
  parallel_for(tests.threads(), static_cast<int>(faces.size()), [&](int k) {
    made[k] = regions[faces[k].region].moved_to(tests.cells(), std::move(faces[k].members), faces[k].pixels, leeway);
  });
  Regions all;
  all.reserve(faces.size());
  for (std::optional<Region>& face : made) {
    if (face) all.push_back(*std::move(face));
  }
  return tidied(std::move(all));
}

}  // namespace rangeseg
