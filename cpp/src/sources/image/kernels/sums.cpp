#include <algorithm>

#include "sources/image/image_cells.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sources/image/kernels/sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cells/batch-inl.hpp"
#include "sources/image/kernels/hit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

void add_member_points(const Samples& samples, std::span<const CellResidual> members, int stride,
                       MomentFitter& fitter) {
  const Eigen::Vector3f rounded = fitter.origin().cast<float>();
  const Triple origin = triple({rounded.x(), rounded.y(), rounded.z()});
  Batch batch;
  for (std::size_t k = 0; k < members.size(); k += stride) {
    const CellResidual& member = representative(members, k, stride);
    const V weight = all(static_cast<float>(std::min<std::size_t>(stride, members.size() - k)) /
                         samples.noise.variance_of(samples.grid, member));
    for (int at = 0; at < kCellPixels; at += kLanes) {
      const Pixels pixels(samples.grid, member.cell, at);
      const Lanes kept = lanes_of(member.mask, at);
      batch.put(minus(pixels.point(), origin), kept, at);
      store(hn::IfThenElseZero(kept, pixels.central ? weight * pixels.w * pixels.w : weight), batch.weight[batch.size],
            at);
    }
    if (++batch.size == Batch::kTiles || k + stride >= members.size()) {
      fitter.moments().add(batch.columns(batch.weight));
      batch.size = 0;
    }
  }
}

template <Form kForm>
void add_feet_on(const Probe& probe, const Samples& samples, std::span<const CellResidual> members, int stride,
                 Regression& regression) {
  // At 84 degrees a sideways error of a tenth of a pixel is already a whole pixel along the ray.
  constexpr float kGrazing = 0.1F;
  Batch batch;
  V squares = all(0);
  std::size_t count = 0;
  for (std::size_t k = 0; k < members.size(); k += stride) {
    const CellResidual& member = representative(members, k, stride);
    const V usual = all(1 / samples.noise.variance_of(samples.grid, member));
    for (int at = 0; at < kCellPixels; at += kLanes) {
      const V weight = samples.noise.precision.empty() ? usual : load(samples.noise.precision[member.cell], at);
      const Pixels pixels(samples.grid, member.cell, at);
      const Hit<kForm> hit(probe, pixels);
      const V steepness = dot(hit.gradient, hit.gradient);
      const V steepest = kForm == Form::flat ? all(0) : all(kGrazing * kGrazing) * steepness * dot(hit.way, hit.way);
      // A ray above a plane's horizon has no residual.
      const Lanes meets = hn::And(hit.rate * hit.rate > steepest, hn::IsFinite(hit.residual));
      const Lanes kept = hn::And(lanes_of(member.mask, at), meets);
      const V shrink = pixels.central ? all(1) / (all(1) + hit.residual) : all(1);
      const V foot_w = pixels.central ? pixels.w * shrink : all(1);
      const V share = hn::IfThenElseZero(kept, hit.residual * shrink);
      const V sure = hn::IfThenElseZero(kept, weight * foot_w * foot_w);
      const V per_rate = hn::IfThenElseZero(kept, shrink / hit.rate);
      batch.put(plus(hit.offset, hn::Neg(hit.residual), hit.way), kept, at);
      store(sure * per_rate * per_rate, batch.weight[batch.size], at);
      store(sure * per_rate * share, batch.pull[batch.size], at);
      squares = hn::MulAdd(sure * share, share, squares);
      count += hn::CountTrue(Floats(), kept);
    }
    if (++batch.size == Batch::kTiles || k + stride >= members.size()) {
      add_feet_of(batch, probe, regression);
      regression.chi_square += sum(squares);
      squares = all(0);
      batch.size = 0;
    }
  }
  regression.count += static_cast<double>(count);
}

void add_member_feet(const Samples& samples, std::span<const CellResidual> members, int stride,
                     Regression& regression) {
  const Probe probe(regression.model, samples.grid);
  with_form(probe, [&]<Form kForm>() HWY_ATTR { add_feet_on<kForm>(probe, samples, members, stride, regression); });
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {

HWY_EXPORT(add_member_points);
HWY_EXPORT(add_member_feet);

void ImageCells::add_points(std::span<const CellResidual> members, int stride, MomentFitter& fitter) const {
  HWY_DYNAMIC_DISPATCH(add_member_points)(samples_, members, stride, fitter);
}

void ImageCells::add_feet(std::span<const CellResidual> members, int stride, Regression& regression) const {
  HWY_DYNAMIC_DISPATCH(add_member_feet)(samples_, members, stride, regression);
}

}  // namespace rangeseg
#endif
