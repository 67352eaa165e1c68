#include "segment/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "segment/erosion.hpp"
#include "segment/tune.hpp"

namespace rangeseg {
namespace {

Regression regress(const Judge& judge, const Region& region, int stride) {
  Regression regression{region.model};
  add_feet(judge.cells(), region.members, stride, regression);
  return regression;
}

/// Holds a model in the middle of its region; a cylinder halfway between its ends.
Model centred(const Grid& grid, const Region& region) {
  Vector3 middle = region.fitter.centroid();
  if (region.model.kind == Kind::cylinder) {
    const Vector3 axis = region.model.frame.col(0);
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    const int stride = stride_for(region.members.size(), 2 * kEnoughCells);
    for (std::size_t k = 0; k < region.members.size(); k += stride) {
      const double along = axis.dot(grid.point(region.members[k]) - middle);
      low = std::min(low, along);
      high = std::max(high, along);
    }
    middle += axis * (low + high) / 2;
  }
  return region.model.held_near(middle).value_or(region.model);
}

}  // namespace

void polish(const Judge& judge, Region& region) {
  if (region.members.empty() || region.model.kind == Kind::plane) return;
  const auto estimate = regress(judge, region, stride_for(region.members.size(), kEnoughCells)).solve();
  if (estimate) region.model = estimate->model;
}

std::optional<Surface> estimate_surface(const Judge& judge, const Region& grown, std::span<const Member> members, int pixels) {
  const Spectrum& spectrum = judge.spectrum();
  const bool is_rounded = spectrum.is_warped() && spectrum.is_blurred();
  const bool is_plain = grown.model.kind == Kind::plane && members.size() > TUNE(PLAIN, 60) && pixels > 0.8 * grown.pixels;
  Region region = is_plain ? grown.outline(1) : Region(judge.cells(), {members.begin(), members.end()});
  if (is_plain) {
    region.members.assign(members.begin(), members.end());
    region.pixels = pixels;
  }
  region.model = grown.model;
  region.bulge = grown.bulge;
  region.excess = grown.excess;
  std::optional<Model> chosen = is_plain ? grown.model : judge.choose(region);
  if (!chosen) return std::nullopt;
  if (chosen->kind != Kind::plane || (is_rounded && members.size() < TUNE(ERODEMAX, 600))) {
    const int depth = is_rounded ? TUNE(ERODE, 4) / judge.grid().step : 2;
    std::vector<Member> inner = eroded(judge.grid(), members, depth);
    double inner_pixels = 0;
    for (const Member& member : inner) inner_pixels += count(member.mask);
    if (chosen->kind != Kind::plane && inner_pixels > 64) {
      Region core(judge.cells(), inner);
      core.model = *chosen;
      core.bulge = region.bulge;
      chosen = judge.simplify(*chosen, core).value_or(*chosen);
    }
    if (is_rounded && chosen->kind == Kind::plane && inner_pixels > TUNE(COREMIN, 0.2) * region.pixels) {
      region.members = std::move(inner);
      region.pixels = inner_pixels;
    }
  }
  const int sparse = stride_for(region.members.size(), kEnoughCells);
  if (chosen->kind != grown.model.kind || grown.model.kind == Kind::plane) {
    region.model = *chosen;
    polish(judge, region);
  }
  region.model = centred(judge.grid(), region);

  // Where slow error outweighs the noise, a share of the pixels says all that there is to know.
  const double slow = judge.form(region) * TUNE(FORMC, 0.25) + spectrum.bias;
  const double needed = std::max<double>(TUNE(FINALMIN, 120), 20 * spectrum.between / slow);
  const int stride = needed < static_cast<double>(region.members.size()) ? stride_for(region.members.size(), static_cast<std::size_t>(needed)) : 1;
  const Regression regression = regress(judge, region, stride);
  std::optional<Estimate> estimate = regression.solve();
  if (!estimate) return std::nullopt;
  region.model = estimate->model;
  judge.review(region, sparse);

  const double expected = spectrum.within * (kCellPixels - 1) / kCellPixels + spectrum.between;
  const double seen = regression.chi_square / regression.count;
  const double independent = region.pixels * expected / spectrum.power;
  const double own = std::max(0.0, seen - region.excess - judge.form(region)) / expected;
  const double level = std::max(slow > spectrum.bias ? 1 : 0.01, (own * independent + 30 * region.level()) / (independent + 30));
  const double redness = std::max(0.0, 1 - 1 / spectrum.power * 3);
  const double margin = region.model.kind == Kind::plane ? 1 + TUNE(REDP, 0.6) * redness : 1 + TUNE(CURVM, 0.3) * (1 - redness) + TUNE(REDC, 0.1) * redness;
  const double variance = margin * level * spectrum.power / region.pixels + slow + region.excess * TUNE(EXCC, 0.25);
  estimate->covariance *= variance * regression.count;
  DEBUG("face kind %d->%d px %g seen %.2f level %.2f excess %.3f form %.3f V %.4f\n", int(grown.model.kind), int(region.model.kind), region.pixels, seen / expected, region.level(), region.excess, judge.form(region), variance);

  const Placement& placement = judge.grid().placement;
  const double rms = std::sqrt(regression.chi_square / regression.feet.weight()) * placement.scale;
  return Surface{.shape = shape_of(*estimate, placement), .rms = rms};
}

}  // namespace rangeseg
