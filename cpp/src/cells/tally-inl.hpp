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

/// Lane by lane, the sums of a member's residuals and of their squares.
HWY_INLINE void add_up(const Residuals& residuals, Mask mask, V& first, V& second) {
  first = second = all(0);
  for (int k = 0; k < kVectors; ++k) {
    const V value = hn::IfThenElseZero(lanes_of(mask, k * kLanes), residuals[k]);
    first = k == 0 ? value : first + value;
    second = hn::MulAdd(value, value, second);
  }
}

HWY_INLINE void conclude(float total, float squares, CellResidual& member) {
  member.mean = total / static_cast<float>(hwy::PopCount(member.mask));
  member.scatter = squares - total * member.mean;
}

HWY_INLINE void tally(const Residuals& residuals, CellResidual& member) {
  V first, second;
  add_up(residuals, member.mask, first, second);
  conclude(sum(first), sum(second), member);
}

/// The same for up to kLanes members at once.
HWY_INLINE void tally(const Residuals* residuals, std::span<CellResidual> members) {
  V firsts[kLanes], seconds[kLanes];
  for (std::size_t k = 0; k < kLanes; ++k) {
    const std::size_t own = std::min(k, members.size() - 1);
    add_up(residuals[own], members[own].mask, firsts[k], seconds[k]);
  }
  Tile totals, squares;
  store(sums_of(firsts), totals, 0);
  store(sums_of(seconds), squares, 0);
  for (std::size_t k = 0; k < members.size(); ++k) conclude(totals.values[k], squares.values[k], members[k]);
}

HWY_INLINE void drop_spike(const Residuals& residuals, CellResidual& member) {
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
HWY_INLINE void drop_spikes(const Residuals& residuals, CellResidual& member, float limit) {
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
