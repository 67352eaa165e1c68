// The mean and scatter of a cell's residuals. Included once for each SIMD target, hence Highway's toggling guard.
#if defined(RANGESEG_TALLY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RANGESEG_TALLY_INL
#undef RANGESEG_TALLY_INL
#else
#define RANGESEG_TALLY_INL
#endif

#include "cells/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {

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

/// Takes a few spikes out of a tallied member, while its scatter exceeds `limit`.
HWY_INLINE void drop_spikes(const V (&residuals)[kVectors], CellResidual& member, float limit) {
  constexpr std::size_t kFewestWithSpike = 10;
  constexpr float kLeftBySpike = 0.75F;  // Even one of three equal spikes is a third of the scatter.
  constexpr int kMostSpikes = 3;
  for (int spike = 0; spike < kMostSpikes && member.scatter > limit && hwy::PopCount(member.mask) >= kFewestWithSpike;
       ++spike) {
    const float before = member.scatter;
    drop_spike(residuals, member);
    if (member.scatter > before * kLeftBySpike) break;
  }
}

}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
