#include "sources/cloud/cloud_cells.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sources/cloud/cloud_cells.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cells/batch-inl.hpp"
#include "cells/tally-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

/// Deviations: any residual that is larger, or not a number, counts as this.
constexpr float kFar = 1e6F;

HWY_INLINE Triple points_of(const Cell& cell, int at) { return {load(cell.x, at), load(cell.y, at), load(cell.z, at)}; }

/// As foot_on() with no sensor: the point less `distance` times `normal` lies on the surface.
struct Drop {
  HWY_INLINE Drop(const FloatModel& model, const Triple& point) : offset(minus(point, triple(model.point))) {
    if (model.flat) {
      normal = triple(model.normal);
      distance = dot(offset, normal);
      rate = all(1);
    } else if (model.bent) {
      const Unbent x(model, offset);
      const V steepness = hn::Sqrt(dot(x.gradient, x.gradient));
      normal = scaled(all(1) / steepness, x.gradient);
      rate = all(1);
      distance = (x.value + x.value) / (steepness + rate);
    } else {
      const Triple pulled = times(model.form, offset);
      const Triple half = plus(triple(model.normal), all(1), pulled);
      const Triple gradient = plus(half, all(1), pulled);
      const V value = dot(offset, half);
      const V squared = dot(gradient, gradient);
      const V steepness = hn::Sqrt(squared);
      normal = scaled(all(1) / steepness, gradient);
      rate = hn::Sqrt(hn::Max(hn::NegMulAdd(all(4) * value, dot(normal, times(model.form, normal)), squared), all(0)));
      distance = hn::IfThenElse(dot(offset, triple(model.from_apex)) < all(-1), hn::Inf(Floats()),
                                (value + value) / (steepness + rate));
    }
  }

  /// From the model's point.
  Triple offset;
  Triple normal;
  V distance;
  V rate;
};

HWY_INLINE V residual(const CloudSamples& samples, const FloatModel& model, int cell, int at) {
  const V value = Drop(model, points_of(samples.tree.cells[cell], at)).distance * all(1 / samples.sigma[cell]);
  return hn::IfThenElse(hn::Abs(value) < all(kFar), value, all(kFar));
}

/// Keeps the points within `tolerance`, unless they are so few that the surface only cuts through the cell.
HWY_INLINE void sift(const V (&residuals)[kVectors], CellResidual& member, float tolerance, bool is_sharp) {
  constexpr int kOneIn = 4;
  Mask kept = 0;
  for (int k = 0; k < kVectors; ++k) kept |= bits_of(hn::Abs(residuals[k]) < all(tolerance), k * kLanes);
  kept &= member.mask;
  if (kept != 0 && (is_sharp || kOneIn * count(kept) >= count(member.mask))) member.mask = kept;
}

/// With a `tolerance`, cells are sifted.
void measure_pieces(const CloudSamples& samples, const FloatModel& shared_model, std::span<CellResidual> members,
                    float limit, float tolerance) {
  const FloatModel model = shared_model;
  for (CellResidual& member : members) {
    V residuals[kVectors];
    for (int k = 0; k < kVectors; ++k) residuals[k] = residual(samples, model, member.cell, k * kLanes);
    if (tolerance > 0) sift(residuals, member, tolerance, samples.is_sharp(member.cell));
    tally(residuals, member);
    drop_spikes(residuals, member, limit);
  }
}

Mask cell_squares(const CloudSamples& samples, const FloatModel& model, int cell, float offset, float limit,
                  Tile& out) {
  Mask within = 0;
  for (int at = 0; at < kCellPixels; at += kLanes) {
    const V miss = residual(samples, model, cell, at) - all(offset);
    store(miss * miss, out, at);
    within |= bits_of(miss * miss < all(limit), at);
  }
  return within & samples.tree.usable[cell];
}

Mask feet_beyond(const Cell& cell, const FloatModel& own, const FloatModel& other, float distance) {
  Mask beyond = 0;
  for (int at = 0; at < kCellPixels; at += kLanes) {
    const Triple points = points_of(cell, at);
    const Drop drop(own, points);
    beyond |=
        bits_of(hn::Abs(Drop(other, plus(points, hn::Neg(drop.distance), drop.normal)).distance) > all(distance), at);
  }
  return beyond;
}

/// The sum of the squared residuals, each up to `cap`: in units of the noise, or as lengths.
double sum_of_squares(const CloudSamples& samples, const FloatModel& shared_model,
                      std::span<const CellResidual> members, float cap, bool as_lengths) {
  const FloatModel model = shared_model;
  double total = 0;
  for (const CellResidual& member : members) {
    V squares = all(0);
    for (int at = 0; at < kCellPixels; at += kLanes) {
      const V miss = residual(samples, model, member.cell, at);
      squares += hn::IfThenElseZero(lanes_of(member.mask, at), hn::Min(miss * miss, all(cap)));
    }
    total += sum(squares) * (as_lengths ? square<double>(samples.sigma[member.cell]) : 1);
  }
  return total;
}

void add_piece_points(const CloudSamples& samples, std::span<const CellResidual> members, int stride,
                      MomentFitter& fitter) {
  const Triple origin = triple(floats(fitter.origin()));
  Batch batch;
  for (std::size_t k = 0; k < members.size(); k += stride) {
    const CellResidual& member = representative(members, k, stride);
    const V weight =
        all(static_cast<float>(std::min<std::size_t>(stride, members.size() - k)) / square(samples.sigma[member.cell]));
    for (int at = 0; at < kCellPixels; at += kLanes) {
      const Lanes kept = lanes_of(member.mask, at);
      batch.put(minus(points_of(samples.tree.cells[member.cell], at), origin), kept, at);
      store(hn::IfThenElseZero(kept, weight), batch.weight[batch.size], at);
    }
    if (++batch.size == Batch::kTiles || k + stride >= members.size()) {
      fitter.moments().add(batch.columns(batch.weight));
      batch.size = 0;
    }
  }
}

void add_piece_feet(const CloudSamples& samples, std::span<const CellResidual> members, int stride,
                    Regression& regression) {
  // At a cone's apex the gradient vanishes, and a point's weight would swamp all the others.
  constexpr float kLeastRate = 1e-2F;
  const FloatModel model(regression.model);
  Batch batch;
  V squares = all(0);
  std::size_t feet = 0;
  for (std::size_t k = 0; k < members.size(); k += stride) {
    const CellResidual& member = representative(members, k, stride);
    const V weight = all(1 / square(samples.sigma[member.cell]));
    for (int at = 0; at < kCellPixels; at += kLanes) {
      const Drop drop(model, points_of(samples.tree.cells[member.cell], at));
      const Lanes kept =
          hn::And(lanes_of(member.mask, at), hn::And(drop.rate > all(kLeastRate), hn::IsFinite(drop.distance)));
      const V miss = hn::IfThenElseZero(kept, drop.distance);
      const V per_rate = hn::IfThenElseZero(kept, all(1) / drop.rate);
      batch.put(plus(drop.offset, hn::Neg(miss), drop.normal), kept, at);
      store(weight * per_rate * per_rate, batch.weight[batch.size], at);
      store(weight * per_rate * miss, batch.pull[batch.size], at);
      squares = hn::MulAdd(weight * miss, miss, squares);
      feet += hn::CountTrue(Floats(), kept);
    }
    if (++batch.size == Batch::kTiles || k + stride >= members.size()) {
      add_feet_of(batch, model, regression);
      regression.chi_square += sum(squares);
      squares = all(0);
      batch.size = 0;
    }
  }
  regression.count += static_cast<double>(feet);
}

void add_cell_nearness(const Cell& cell, const Cell& other, Mask others, float reach, Tile& sums) {
  const V per_area = all(1 / square(reach));
  for (int at = 0; at < kCellPixels; at += kLanes) {
    const Triple points = points_of(cell, at);
    V total = load(sums, at);
    for (unsigned left = others; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      const Triple d = minus(points, triple({other.x.values[lane], other.y.values[lane], other.z.values[lane]}));
      total += hn::Max(hn::NegMulAdd(dot(d, d), per_area, all(1)), all(0));
    }
    store(total, sums, at);
  }
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {

HWY_EXPORT(measure_pieces);
HWY_EXPORT(cell_squares);
HWY_EXPORT(feet_beyond);
HWY_EXPORT(sum_of_squares);
HWY_EXPORT(add_piece_points);
HWY_EXPORT(add_piece_feet);
HWY_EXPORT(add_cell_nearness);

void CloudCells::measure(const Model& model, std::span<CellResidual> members, float limit) const {
  // A point that is wrongly left out is won back in the labelling.
  constexpr double kDeviations = 3.2;
  const bool sifts = grain_ == Grain::points && std::isfinite(limit);
  const auto tolerance = static_cast<float>(sifts ? kDeviations * std::sqrt(facts.errors.total()) : 0);
  HWY_DYNAMIC_DISPATCH(measure_pieces)(samples_, FloatModel(model), members, limit, tolerance);
}

double CloudCells::mean_square(const Model& model, std::span<const CellResidual> members, float cap) const {
  return HWY_DYNAMIC_DISPATCH(sum_of_squares)(samples_, FloatModel(model), members, cap, false) / pixels_of(members);
}

double CloudCells::rms(const Model& model, std::span<const CellResidual> members) const {
  constexpr float kNoCap = std::numeric_limits<float>::infinity();
  return std::sqrt(HWY_DYNAMIC_DISPATCH(sum_of_squares)(samples_, FloatModel(model), members, kNoCap, true) /
                   pixels_of(members));
}

void CloudCells::add_points(std::span<const CellResidual> members, int stride, MomentFitter& fitter) const {
  HWY_DYNAMIC_DISPATCH(add_piece_points)(samples_, members, stride, fitter);
}

void CloudCells::add_feet(std::span<const CellResidual> members, int stride, Regression& regression) const {
  HWY_DYNAMIC_DISPATCH(add_piece_feet)(samples_, members, stride, regression);
}

Mask CloudCells::squares(const FloatModel& model, int cell, float offset, float limit, Tile& out) const {
  return HWY_DYNAMIC_DISPATCH(cell_squares)(samples_, model, cell, offset, limit, out);
}

Mask CloudCells::clear_of(const FloatModel& own, const FloatModel& other, const Piece& piece, float deviations) const {
  return piece.mask & HWY_DYNAMIC_DISPATCH(feet_beyond)(tree().cells[piece.cell], own, other,
                                                        deviations * samples_.sigma[piece.cell]);
}

void add_nearness(const Cell& cell, const Cell& other, Mask others, float reach, Tile& sums) {
  HWY_DYNAMIC_DISPATCH(add_cell_nearness)(cell, other, others, reach, sums);
}

}  // namespace rangeseg
#endif
