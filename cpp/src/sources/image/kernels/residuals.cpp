#include <algorithm>
#include <cmath>

#include "sources/image/image_cells.hpp"
#include "sources/image/kernels/distances.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sources/image/kernels/residuals.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cells/tally-inl.hpp"
#include "sources/image/kernels/hit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

void measure_members(const Samples& samples, const Probe& shared_probe, std::span<CellResidual> members, float limit) {
  constexpr float kFar = 1e6F;  // Deviations: any residual that is not a number counts as this.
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
    drop_spikes(residuals, member, limit);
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

/// Along the gradient, which is exact on a sphere or cylinder; 0 where it is not `kept` or not a number.
HWY_INLINE V squared_distance(const Probe& probe, const Pixels& pixels, Lanes kept) {
  const V distance = dot(minus(pixels.point(), triple(probe.point)), triple(probe.normal));
  V squared = distance * distance;
  if (!probe.flat) {
    const Hit hit(probe, pixels);
    const V steepness = dot(hit.gradient, hit.gradient);
    const V bend = dot(hit.gradient, times(probe.form, hit.gradient)) / steepness;
    const V root = hn::Sqrt(hn::Max(hn::NegMulAdd(all(4) * hit.value, bend, steepness), all(0)));
    const V along = (hit.value + hit.value) / (hn::Sqrt(steepness) + root);
    squared = along * along;
  }
  return hn::IfThenElseZero(hn::And(kept, squared < hn::Inf(Floats())), squared);
}

double member_squares(const Grid& grid, const Probe& shared_probe, std::span<const CellResidual> members) {
  const Probe probe = shared_probe;
  double total = 0;
  // Floats are summed over a few cells at a time, which keeps their digits.
  constexpr std::size_t kAtATime = 256;
  for (std::size_t first = 0; first < members.size(); first += kAtATime) {
    V squares = all(0);
    for (const CellResidual& member : members.subspan(first, std::min(kAtATime, members.size() - first))) {
      for (int at = 0; at < kCellPixels; at += kLanes)
        squares += squared_distance(probe, Pixels(grid, member.cell, at), lanes_of(member.mask, at));
    }
    total += sum(squares);
  }
  return total;
}

double run_squares(const Grid& grid, const Probe& probe, const Row& row, std::size_t first, std::size_t length) {
  V squares = all(0);
  for (std::size_t at = 0; at < length; at += kLanes)
    squares += squared_distance(probe, Pixels(grid, row, first + at), hn::FirstN(Floats(), length - at));
  return sum(squares);
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {

HWY_EXPORT(measure_members);
HWY_EXPORT(capped_squares);
HWY_EXPORT(member_squares);
HWY_EXPORT(run_squares);

void ImageCells::measure(const Model& model, std::span<CellResidual> members, float limit) const {
  // A few rays at a limb would otherwise count against a whole curved face. This is the cosine of 75 degrees.
  constexpr double kLimb = 0.25;
  HWY_DYNAMIC_DISPATCH(measure_members)(samples_, Probe(model, grid(), kLimb), members, limit);
}

double ImageCells::mean_square(const Model& model, std::span<const CellResidual> members, float cap) const {
  return HWY_DYNAMIC_DISPATCH(capped_squares)(samples_, Probe(model, grid()), members, cap) / pixels_of(members);
}

double ImageCells::rms(const Model& model, std::span<const CellResidual> members) const {
  return std::sqrt(HWY_DYNAMIC_DISPATCH(member_squares)(grid(), Probe(model, grid()), members) / pixels_of(members));
}

double squared_distances(const Grid& grid, const Probe& probe, const Row& row, std::size_t first, std::size_t length) {
  return HWY_DYNAMIC_DISPATCH(run_squares)(grid, probe, row, first, length);
}

}  // namespace rangeseg
#endif
