#include "sources/image/labels/infill.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sources/image/labels/infill.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cells/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

using Labels = hn::Rebind<std::int32_t, Floats>;
using L = hn::Vec<Labels>;

HWY_INLINE L pick(L first, V first_w, L second, V second_w, V w, const Leeway& leeway) {
  const V to_first = w - first_w;
  const V to_second = w - second_w;
  const V noise = hn::MulAdd(w * w, all(leeway.noise_growth), all(leeway.noise));
  const V slope = hn::MulAdd(w, all(leeway.slope_growth), all(leeway.slope));
  const Lanes is_second = hn::Or(hn::Abs(to_second) < hn::Abs(to_first), hn::IsNaN(first_w));
  const Lanes is_near = hn::Abs(hn::IfThenElse(is_second, to_second, to_first)) < noise + slope;
  const Lanes is_in_line = hn::Abs(to_first + to_second) < noise + noise + hn::Abs(first_w - second_w);
  const Lanes is_inside = hn::RebindMask(Floats(), first == second);
  const Lanes is_inside_seen = hn::AndNot(hn::IsNaN(first_w + second_w), is_inside);
  const Lanes is_labelled = hn::Or(hn::And(is_inside, is_in_line), hn::And(is_near, hn::Not(is_inside_seen)));
  return hn::IfThenElseZero(hn::RebindMask(Labels(), is_labelled),
                            hn::IfThenElse(hn::RebindMask(Labels(), is_second), second, first));
}

void across(const LabelledRow& row, const Leeway& limits, std::span<std::int32_t> to) {
  const auto [labels, w] = row;
  const Leeway leeway = limits;
  for (std::size_t k = 0; 2 * k < to.size(); k += kLanes) {
    V left, middle, right, next;
    hn::LoadInterleaved2(Floats(), w + 2 * k, left, middle);
    hn::LoadInterleaved2(Floats(), w + 2 * k + 2, right, next);
    const L own = hn::LoadU(Labels(), labels + k);
    hn::StoreInterleaved2(own, pick(own, left, hn::LoadU(Labels(), labels + k + 1), right, middle, leeway), Labels(),
                          to.data() + 2 * k);
  }
}

void between(const LabelledRow& above, const LabelledRow& below, const float* w, const Leeway& limits,
             std::span<std::int32_t> to) {
  const LabelledRow up = above;
  const LabelledRow down = below;
  const Leeway leeway = limits;
  for (std::size_t k = 0; k < to.size(); k += kLanes) {
    hn::StoreU(
        pick(hn::LoadU(Labels(), up.labels + k), hn::LoadU(Floats(), up.w + k), hn::LoadU(Labels(), down.labels + k),
             hn::LoadU(Floats(), down.w + k), hn::LoadU(Floats(), w + k), leeway),
        Labels(), to.data() + k);
  }
}

void split(std::span<const std::int32_t> labels, std::size_t first, std::vector<LabelRun>& runs) {
  std::size_t start = 0;
  const auto end_run = [&](std::size_t end) {
    runs.push_back({static_cast<std::uint32_t>(first + start), static_cast<std::uint32_t>(end - start), labels[start]});
    start = end;
  };
  // A word of changes at a time, since each empty one is a branch that is hard to foresee.
  constexpr std::size_t kWord = 32;
  for (std::size_t k = 1; k < labels.size(); k += kWord) {
    std::uint64_t changes = 0;
    for (std::size_t at = 0; at < kWord; at += kLanes) {
      const auto differs =
          hn::LoadU(Labels(), labels.data() + k + at) != hn::LoadU(Labels(), labels.data() + k + at - 1);
      changes |= std::uint64_t{bits_of(hn::RebindMask(Floats(), differs), 0)} << at;
    }
    changes &= (std::uint64_t{1} << std::min(kWord, labels.size() - k)) - 1;
    for (; changes != 0; changes &= changes - 1) end_run(k + std::countr_zero(changes));
  }
  end_run(labels.size());
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {

HWY_EXPORT(across);
HWY_EXPORT(between);
HWY_EXPORT(split);

void fill_across(const LabelledRow& row, const Leeway& leeway, std::span<std::int32_t> to) {
  HWY_DYNAMIC_DISPATCH(across)(row, leeway, to);
}

void fill_between(const LabelledRow& above, const LabelledRow& below, const float* w, const Leeway& leeway,
                  std::span<std::int32_t> to) {
  HWY_DYNAMIC_DISPATCH(between)(above, below, w, leeway, to);
}

void find_runs(std::span<const std::int32_t> labels, std::size_t first, std::vector<LabelRun>& runs) {
  HWY_DYNAMIC_DISPATCH(split)(labels, first, runs);
}

}  // namespace rangeseg
#endif
