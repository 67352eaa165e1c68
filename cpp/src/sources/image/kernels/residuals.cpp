#include <algorithm>
#include <cmath>

#include "sources/image/image_cells.hpp"
#include "sources/image/kernels/distances.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sources/image/kernels/residuals.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cells/tally-inl.hpp"
#include "sources/image/kernels/hit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

/// Turns the residuals of up to kLanes members into deviations. Any that is not a number counts as very far.
HWY_INLINE void standardize(const Samples& samples, std::span<const CellResidual> members, Residuals* residuals) {
  constexpr float kFar = 1e6F;
  Tile variances, ratios, scales;
  for (std::size_t k = 0; k < kLanes; ++k) {
    const Piece& piece = members[std::min(k, members.size() - 1)];
    variances.values[k] = samples.noise.variance[piece.cell];
    ratios.values[k] = ImageNoise::w_ratio(samples.grid, piece);
  }
  for (std::size_t k = 0; k < kLanes; ++k)
    scales.values[k] = 1 / std::sqrt(variances.values[k] * samples.noise.law.growth(ratios.values[k]));
  for (std::size_t k = 0; k < members.size(); ++k) {
    for (V& value : residuals[k]) {
      value *= all(scales.values[k]);
      value = hn::IfThenElse(hn::Abs(value) < all(kFar), value, all(kFar));
    }
  }
}

void measure_members(const Samples& samples, const Probe& probe, std::span<CellResidual> members, float limit) {
  with_residuals(samples.grid, probe, members, [&](std::span<CellResidual> some, Residuals* residuals) HWY_ATTR {
    standardize(samples, some, residuals);
    tally(residuals, some);
    for (std::size_t k = 0; k < some.size() && std::isfinite(limit); ++k) {
      // A smooth cell has no spike.
      if (some[k].scatter > limit && !samples.noise.is_smooth(some[k].cell)) drop_spikes(residuals[k], some[k], limit);
    }
  });
}

double capped_squares(const Samples& samples, const Probe& probe, std::span<const CellResidual> members, float cap) {
  V total = all(0);
  with_residuals(samples.grid, probe, members, [&](std::span<const CellResidual> some, Residuals* residuals) HWY_ATTR {
    standardize(samples, some, residuals);
    for (std::size_t k = 0; k < some.size(); ++k) {
      for (int at = 0; at < kVectors; ++at)
        total += hn::IfThenElseZero(lanes_of(some[k].mask, at * kLanes),
                                    hn::Min(residuals[k][at] * residuals[k][at], all(cap)));
    }
  });
  return sum(total);
}

/// Along the gradient, which is exact on a round surface; 0 where it is not `kept` or not a number.
template <Form kForm>
HWY_INLINE V squared_distance(const Probe& probe, const Pixels& pixels, Lanes kept) {
  const Hit<kForm> hit(probe, pixels);
  V distance = hit.value;
  if (kForm != Form::flat && probe.round) {
    distance = (distance + distance) / (all(1) + hn::Sqrt(hn::MulAdd(all(2 * probe.curvature), distance, all(1))));
  } else if (kForm != Form::flat) {
    const V steepness = dot(hit.gradient, hit.gradient);
    const V bend = form_at(probe.form, hit.gradient) / steepness;
    const V root = hn::Sqrt(hn::Max(hn::NegMulAdd(all(4) * distance, bend, steepness), all(0)));
    distance = (distance + distance) / (hn::Sqrt(steepness) + root);
  }
  const V squared = distance * distance;
  return hn::IfThenElseZero(hn::And(kept, squared < hn::Inf(Floats())), squared);
}

double member_squares(const Grid& grid, const Probe& shared_probe, std::span<const CellResidual> members) {
  const Probe probe = shared_probe;
  double total = 0;
  // Floats are summed over a few cells at a time, which keeps their digits.
  constexpr std::size_t kAtATime = 256;
  for (std::size_t first = 0; first < members.size(); first += kAtATime) {
    total += with_form(probe, [&]<Form kForm>() HWY_ATTR {
      V squares = all(0);
      for (const CellResidual& member : members.subspan(first, std::min(kAtATime, members.size() - first))) {
        for (int at = 0; at < kCellPixels; at += kLanes)
          squares += squared_distance<kForm>(probe, Pixels(grid, member.cell, at), lanes_of(member.mask, at));
      }
      return sum(squares);
    });
  }
  return total;
}

void run_squares(const Grid& grid, std::span<const Probe> probes, const Row& row, std::size_t first,
                 std::span<const LabelRun> runs, std::span<double> sums) {
  for (const LabelRun& run : runs) {
    if (run.label == 0) continue;
    const Probe& probe = probes[run.label - 1];
    sums[run.label - 1] += with_form(probe, [&]<Form kForm>() HWY_ATTR {
      V squares = all(0);
      for (std::size_t at = 0; at < run.length; at += kLanes) {
        const Pixels pixels(grid, row, run.start - first + at);
        squares += squared_distance<kForm>(probe, pixels, hn::FirstN(Floats(), run.length - at));
      }
      return sum(squares);
    });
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
