#include <algorithm>
#include <cmath>

#include "sources/image/image_cells.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sources/image/kernels/residuals.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "sources/image/kernels/hit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

HWY_INLINE void tally(const V (&residuals)[kVectors], CellResidual& member) {
  V first = all(0);
  V second = all(0);
  for (int k = 0; k < kVectors; ++k) {
    const V value = hn::IfThenElseZero(lanes_of(member.mask, k * kLanes), residuals[k]);
    first += value;
    second = hn::MulAdd(value, value, second);
  }
  const float total = sum(first);
  const float mean = total / static_cast<float>(hwy::PopCount(member.mask));
  member.mean = mean;
  member.scatter = sum(second) - total * mean;
}

HWY_INLINE void drop_spike(const V (&residuals)[kVectors], CellResidual& member) {
  V away[kVectors];
  V furthest = all(0);
  for (int k = 0; k < kVectors; ++k) {
    away[k] = hn::IfThenElseZero(lanes_of(member.mask, k * kLanes), hn::Abs(residuals[k] - all(member.mean)));
    furthest = hn::Max(furthest, away[k]);
  }
  furthest = hn::MaxOfLanes(Floats(), furthest);
  unsigned spikes = 0;
  for (int k = 0; k < kVectors; ++k) spikes |= bits_of(away[k] == furthest, k * kLanes);
  member.mask &= ~(spikes & -spikes);
  tally(residuals, member);
}

void measure_members(const Samples& samples, const Probe& shared_probe, std::span<CellResidual> members, float limit) {
  constexpr std::size_t kFewestWithSpike = 10;
  constexpr float kFar = 1e6F;           // Deviations: any residual that is not a number counts as this.
  constexpr float kLeftBySpike = 0.75F;  // Even one of three equal spikes is a third of the scatter.
  constexpr int kMostSpikes = 3;
  const Probe probe = shared_probe;
  const auto fill = [&](const CellResidual& member, V(&residuals)[kVectors]) HWY_ATTR {
    const V scale = all(1 / std::sqrt(samples.noise.variance_of(samples.grid, member)));
    for (int k = 0; k < kVectors; ++k) {
      const V value = residual(samples.grid, probe, member.cell, k * kLanes) * scale;
      residuals[k] = hn::IfThenElse(hn::Abs(value) < all(kFar), value, all(kFar));
    }
  };
  // With no branch on the results, the processor overlaps the cells.
  V residuals[kVectors];
  for (const CellResidual& member : members) hwy::Prefetch(&samples.grid.w[member.cell]);
  for (CellResidual& member : members) {
    fill(member, residuals);
    tally(residuals, member);
  }
  for (CellResidual& member : members) {
    // A smooth cell has no spike.
    if (!(member.scatter > limit) || samples.noise.is_smooth(member.cell)) continue;
    fill(member, residuals);
    for (int spike = 0; spike < kMostSpikes && member.scatter > limit && hwy::PopCount(member.mask) >= kFewestWithSpike;
         ++spike) {
      const float before = member.scatter;
      drop_spike(residuals, member);
      if (member.scatter > before * kLeftBySpike) break;
    }
  }
}

double capped_squares(const Samples& samples, const Probe& probe, std::span<const CellResidual> members, float cap) {
  V total = all(0);
  for (const CellResidual& member : members) {
    const V precision = all(1 / samples.noise.variance_of(samples.grid, member));
    for (int at = 0; at < kCellPixels; at += kLanes) {
      const V miss = residual(samples.grid, probe, member.cell, at);
      const V squared = miss * miss * precision;
      total += hn::IfThenElseZero(lanes_of(member.mask, at), hn::IfThenElse(squared < all(cap), squared, all(cap)));
    }
  }
  return sum(total);
}

double squared_distances(const Grid& grid, const Probe& shared_probe, std::span<const CellResidual> members) {
  const Probe probe = shared_probe;
  const Triple normal = triple(probe.normal);
  double total = 0;
  // Floats are summed over a few cells at a time, which keeps their digits.
  constexpr std::size_t kAtATime = 256;
  for (std::size_t first = 0; first < members.size(); first += kAtATime) {
    V squares = all(0);
    for (const CellResidual& member : members.subspan(first, std::min(kAtATime, members.size() - first))) {
      for (int at = 0; at < kCellPixels; at += kLanes) {
        const Pixels pixels(grid, member.cell, at);
        V distance = dot(minus(pixels.point(), triple(probe.point)), normal);
        if (!probe.flat) {
          const Hit hit(probe, pixels);
          distance = hit.value / hn::Sqrt(dot(hit.gradient, hit.gradient));
        }
        squares += hn::IfThenElseZero(hn::And(lanes_of(member.mask, at), hn::IsFinite(distance)), distance * distance);
      }
    }
    total += sum(squares);
  }
  return total;
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {

HWY_EXPORT(measure_members);
HWY_EXPORT(capped_squares);
HWY_EXPORT(squared_distances);

void ImageCells::measure(const Model& model, std::span<CellResidual> members, float limit) const {
  // A few rays at a limb would otherwise count against a whole curved face. This is the cosine of 70 degrees.
  constexpr double kLimb = 0.25;
  HWY_DYNAMIC_DISPATCH(measure_members)(samples_, Probe(model, grid(), kLimb), members, limit);
}

double ImageCells::mean_square(const Model& model, std::span<const CellResidual> members, float cap) const {
  return HWY_DYNAMIC_DISPATCH(capped_squares)(samples_, Probe(model, grid()), members, cap) / pixels_of(members);
}

double ImageCells::rms(const Model& model, std::span<const CellResidual> members) const {
  return std::sqrt(HWY_DYNAMIC_DISPATCH(squared_distances)(grid(), Probe(model, grid()), members) / pixels_of(members));
}

}  // namespace rangeseg
#endif
