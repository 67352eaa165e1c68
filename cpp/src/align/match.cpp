#include <algorithm>

#include "align/evidence.hpp"
#include "align/search.hpp"
#include "base/threads.hpp"

namespace rangeseg {
namespace {

using namespace align;

constexpr Effort kEffort = {.references = 64, .refined = 40, .kept = 6, .kept_in_place = 6};
/// A probe with less than this share of a shape's area is sought in the shape, at its own finer spacing.
constexpr float kPart = 0.7F;
/// Of the excused points, this share is left out of the probe. Or one flat side would explain any box.
constexpr float kExcused = 0.7F;
/// Each share of either in space that the other's sensor saw through costs twice as much of the fit.
constexpr float kFreeCost = 2;

float area_of(const Body& body) {
  return static_cast<float>(body.pyramid.at(body.spacing).samples().size()) * square(body.spacing);
}

double fit_of(const Body& shape, const Body& probe, const Rigid& probe_to_shape) {
  const float spacing = std::min(shape.spacing, probe.spacing) / 2;
  const Overlay forth(shape.pyramid, probe.pyramid, spacing), back(probe.pyramid, shape.pyramid, spacing);
  const Rigid pose = back.refined(probe_to_shape, {.samples = 300, .steps = 6, .slack = spacing / 2}).inverse();
  const Evidence evidence(shape, pose, probe.pyramid, spacing);
  float explained = 0, expected = 0, all = 0, overhanging = 0;
  std::vector<const Sample*> unused;
  for (int face = 0; face < evidence.faces(); ++face) {
    const Account account = evidence.account_of(face, unused);
    explained += account.explained;
    expected += account.all - kExcused * account.excused;
    all += account.all;
    // A face that lies on the shape and runs on past it is of a larger object. A face apart may be a handle.
    if (face > 0) overhanging += std::min(account.intruding, account.explained);
  }
  const float free = forth.tally(pose, kJudgedSamples).free() + overhanging / all;
  return std::min(1.0F, explained / expected) * (1 - kFreeCost * free);
}

}  // namespace

std::vector<Likeness> compare(std::span<const KnownShape> shapes, const KnownShape& probe, int threads) {
  const Body& seen = probe.body();
  std::vector<Likeness> all(shapes.size());
  parallel_for(threads, static_cast<int>(shapes.size()), [&](int k) {
    const Body& shape = shapes[k].body();
    const bool is_part = area_of(seen) < kPart * area_of(shape);
    const Body* sought = is_part ? &seen : &shape;
    for (const Hypothesis& found : search({&sought, 1}, (is_part ? shape : seen).pyramid, everyone, kEffort, {}, 1))
      all[k].fit = std::max(all[k].fit, fit_of(shape, seen, is_part ? found.pose : found.pose.inverse()));
    all[k].extent = seen.ball.radius / shape.ball.radius;
  });
  return all;
}

}  // namespace rangeseg
