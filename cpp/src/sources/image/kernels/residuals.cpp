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

/// `kFlat` is the probe's, as a constant: a plane's loop is then a few instructions long.
template <bool kFlat>
HWY_INLINE void fill(const Grid& grid, const Probe& probe, int cell, float scale, V (&residuals)[kVectors]) {
  constexpr float kFar = 1e6F;  // Deviations: any residual that is not a number counts as this.
  for (int k = 0; k < kVectors; ++k) {
    const Pixels pixels(grid, cell, k * kLanes);
    const V value = (kFlat ? off_plane(probe, pixels) : off_curve(probe, pixels)) * all(scale);
    residuals[k] = hn::IfThenElse(hn::Abs(value) < all(kFar), value, all(kFar));
  }
}

template <bool kFlat>
HWY_INLINE void measure_some(const Samples& samples, const Probe& probe, std::span<CellResidual> members, float limit) {
  Tile scales = {};
  for (std::size_t k = 0; k < members.size(); ++k) {
    hwy::Prefetch(&samples.grid.w[members[k].cell]);
    scales.values[k] = samples.noise.variance_of(samples.grid, members[k]);
  }
  for (int at = 0; at < kCellPixels; at += kLanes) store(all(1) / hn::Sqrt(load(scales, at)), scales, at);
  // In short loops with no branch on the results, the processor overlaps the cells.
  V residuals[kCellPixels][kVectors];
  for (std::size_t k = 0; k < members.size(); ++k)
    fill<kFlat>(samples.grid, probe, members[k].cell, scales.values[k], residuals[k]);
  for (std::size_t k = 0; k < members.size(); ++k) tally(residuals[k], members[k]);
  for (std::size_t k = 0; k < members.size() && std::isfinite(limit); ++k) {
    // A smooth cell has no spike.
    if (members[k].scatter > limit && !samples.noise.is_smooth(members[k].cell))
      drop_spikes(residuals[k], members[k], limit);
  }
}

void measure_members(const Samples& samples, const Probe& shared_probe, std::span<CellResidual> members, float limit) {
  const Probe probe = shared_probe;
  for (std::size_t first = 0; first < members.size(); first += kCellPixels) {
    const auto some = members.subspan(first, std::min<std::size_t>(kCellPixels, members.size() - first));
    probe.flat ? measure_some<true>(samples, probe, some, limit) : measure_some<false>(samples, probe, some, limit);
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

void run_squares(const Grid& grid, std::span<const Probe> probes, const Row& row, std::size_t first,
                 std::span<const LabelRun> runs, std::span<double> sums) {
  for (const LabelRun& run : runs) {
    if (run.label == 0) continue;
    V squares = all(0);
    for (std::size_t at = 0; at < run.length; at += kLanes) {
      const Pixels pixels(grid, row, run.start - first + at);
      squares += squared_distance(probes[run.label - 1], pixels, hn::FirstN(Floats(), run.length - at));
    }
    sums[run.label - 1] += sum(squares);
  }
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

void add_squared_distances(const Grid& grid, std::span<const Probe> probes, const Row& row, std::size_t first,
                           std::span<const LabelRun> runs, std::span<double> sums) {
  HWY_DYNAMIC_DISPATCH(run_squares)(grid, probes, row, first, runs, sums);
}

}  // namespace rangeseg
#endif
