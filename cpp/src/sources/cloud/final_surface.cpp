#include "sources/cloud/final_surface.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "faces/estimate.hpp"
#include "faces/shared_error.hpp"

namespace rangeseg {
namespace {

/// A face's kind was chosen with its neighbours in mind, which the final fit does not see.
KindSet rivals_of(Kind own) {
  KindSet kinds;
  for (const Kind kind : kKinds) {
    if (kind != own && !contains(own, kind)) kinds.add(kind);
  }
  return kinds;
}

Region clear_part(const TestLimits& tests, const CloudCells& cells, const Regions& faces, const std::vector<Shares>& shares, int number) {
  constexpr double kDeviations = 3;
  constexpr double kLeastLeft = 0.3;
  constexpr double kFewestLeft = 2 * kCellPixels;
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
  if (pixels_of(clear) < std::max(kLeastLeft * face.pixels, kFewestLeft)) return face;
  Region part(cells, std::move(clear), face.model);
  part.unevenness = face.unevenness;
  return part;
}

}  // namespace

TestLimits final_limits(const TestLimits& tests, const Regions& faces, std::span<const Reason> reasons) {
  ErrorModel errors = errors_shown_by(tests.with_slow_error({}), faces, reasons);
  errors.slow = std::max(errors.slow, tests.errors().slow);
  // A face that one view alone saw moves with that view, which nothing within it shows.
  double points = 0;
  for (const Region& face : faces) points += face.pixels;
  errors.sill = errors.slow_within(points);
  return tests.with_slow_error(errors);
}

std::optional<Surface> final_surface(const TestLimits& tests, const CloudCells& cells, const Regions& faces,
                                     const std::vector<Shares>& shares, int number) {
  const Region& face = faces[number];
  const KindSet barred = rivals_of(face.model.kind);
  std::optional<Surface> surface = estimate_surface(tests, clear_part(tests, cells, faces, shares, number), barred);
  // The rim may be needed to show a curve.
  if (!surface || surface->kind() != face.model.kind) return estimate_surface(tests, face, barred);
  const Placement& placement = cells.facts.placement;
  surface->rms = cells.rms(model_of(surface->shape, face.model.point, placement), face.members) * placement.scale;
  return surface;
}

}  // namespace rangeseg
