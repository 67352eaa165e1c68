#include "sources/cloud/final_surface.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "faces/estimate.hpp"

namespace rangeseg {
namespace {

/// A face's kind was chosen with its neighbours in mind, which the final fit does not see.
KindSet barred_beside(Kind own) {
  KindSet kinds;
  for (const Kind kind : kKinds) {
    if (kind != own && !contains(own, kind)) kinds.add(kind);
  }
  return kinds;
}

/// A face is cut into so many compact blocks, of at least so many cells.
constexpr std::size_t kBlocks = 16;
constexpr std::size_t kFewestInBlock = 10;

struct Blocks {
  /// The variance of their mean residuals, over what noise gives them.
  double ratio;
  /// In each.
  double points;
};

Blocks blocks_of(const TestLimits& tests, const Region& face) {
  std::vector<CellResidual> members = face.members;
  Regression regression{face.model};
  tests.cells().add_feet(members, 1, regression);
  const std::optional<Estimate> estimate = regression.solve();
  tests.cells().measure(estimate ? estimate->model : face.model, members, kNoLimit);
  double squares = 0;
  for (std::size_t block = 0; block < kBlocks; ++block) {
    const std::size_t first = block * members.size() / kBlocks;
    const auto some = std::span(members).subspan(first, (block + 1) * members.size() / kBlocks - first);
    double sum = 0;
    for (const CellResidual& member : some) sum += count(member.mask) * member.mean;
    squares += square(sum) / pixels_of(some);
  }
  return {squares / static_cast<double>(kBlocks - freedom(face.model.kind)) / tests.errors().power,
          face.pixels / kBlocks};
}

/// A face less the points whose feet lie so near a neighbour that the noise chose between the two.
Region clear_part(const TestLimits& tests, const CloudCells& cells, const Regions& faces,
                  const std::vector<Shares>& shares, int number) {
  constexpr double kDeviations = 3;
  const Region& face = faces[number];
  const FloatModel own(face.model);
  const auto deviations = static_cast<float>(kDeviations * std::sqrt(tests.errors().total()));
  std::vector<CellResidual> clear;
  for (CellResidual member : face.members) {
    for (const int other : regions_round(cells, shares, member.cell)) {
      if (other != number) member.mask = cells.clear_of(own, FloatModel(faces[other].model), member, deviations);
    }
    if (member.mask != 0) clear.push_back(member);
  }
  return face.part(cells, std::move(clear)).value_or(face);
}

}  // namespace

TestLimits final_limits(const TestLimits& tests, const Regions& faces, std::span<const Reason> reasons) {
  // Faces that were seen from eight sides, each misregistered, moved by this many times the variance that they showed.
  constexpr double kHidden = 8;
  std::vector<int> large;
  for (int k = 0; k < std::ssize(faces); ++k) {
    if (reasons[k] == Reason::labelled && faces[k].members.size() >= kBlocks * kFewestInBlock) large.push_back(k);
  }
  std::vector<Blocks> blocks(large.size());
  parallel_for(tests.threads(), static_cast<int>(large.size()),
               [&](int k) { blocks[k] = blocks_of(tests, faces[large[k]]); });
  ErrorModel errors = tests.errors();
  // The median, so that one uneven face does not speak for the sensor. Chance moves one face's ratio by about 0.45.
  const double ratio = median_of(blocks, std::mem_fn(&Blocks::ratio)).value_or(0);
  if (ratio > 1 + 1 / std::sqrt(static_cast<double>(blocks.size()))) {
    const auto shown = [&](const Blocks& face) { return (face.ratio - 1) * errors.power / face.points; };
    // Views that disagreed by more would have widened the noise. The rest is the large faces' own unevenness.
    errors.sill = std::max(errors.sill, std::min(kHidden * median_of(blocks, shown).value_or(0), errors.total()));
  }
  return tests.with_slow_error(errors);
}

std::optional<Surface> final_surface(const TestLimits& tests, const CloudCells& cells, const Regions& faces,
                                     const std::vector<Shares>& shares, int number) {
  const Region& face = faces[number];
  const KindSet barred = barred_beside(face.model.kind);
  std::optional<Surface> surface = estimate_surface(tests, clear_part(tests, cells, faces, shares, number), barred);
  // The rim may be needed to show a curve.
  if (!surface || surface->kind() != face.model.kind) surface = estimate_surface(tests, face, barred);
  if (surface) surface->rms = rms_of(cells, face, surface->shape);
  return surface;
}

}  // namespace rangeseg
