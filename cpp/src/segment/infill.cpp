#include "segment/infill.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "segment/infill.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "segment/lanes-inl.hpp"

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
  const Lanes is_astray = hn::Abs(to_first + to_second) > noise + noise + hn::Abs(first_w - second_w);
  const Lanes is_inside = hn::RebindMask(Floats(), first == second);
  const Lanes is_labelled = hn::AndNot(hn::And(is_inside, is_astray), is_near);
  return hn::IfThenElseZero(hn::RebindMask(Labels(), is_labelled), hn::IfThenElse(hn::RebindMask(Labels(), is_second), second, first));
}

void across(const LabelledRow& row, const Leeway& limits, std::span<std::int32_t> to) {
  const auto [labels, w] = row;
  const Leeway leeway = limits;
  for (std::size_t k = 0; 2 * k < to.size(); k += kLanes) {
    V left, middle, right, next;
    hn::LoadInterleaved2(Floats(), w + 2 * k, left, middle);
    hn::LoadInterleaved2(Floats(), w + 2 * k + 2, right, next);
    const L own = hn::LoadU(Labels(), labels + k);
    hn::StoreInterleaved2(own, pick(own, left, hn::LoadU(Labels(), labels + k + 1), right, middle, leeway), Labels(), to.data() + 2 * k);
  }
}

void between(const LabelledRow& above, const LabelledRow& below, const float* w, const Leeway& limits, std::span<std::int32_t> to) {
  const LabelledRow up = above;
  const LabelledRow down = below;
  const Leeway leeway = limits;
  for (std::size_t k = 0; k < to.size(); k += kLanes) {
    hn::StoreU(pick(hn::LoadU(Labels(), up.labels + k), hn::LoadU(Floats(), up.w + k), hn::LoadU(Labels(), down.labels + k),
                    hn::LoadU(Floats(), down.w + k), hn::LoadU(Floats(), w + k), leeway),
               Labels(), to.data() + k);
  }
}

void tally(std::span<const std::int32_t> labels, std::span<std::size_t> counts) {
  // Labels come in runs, so only the places where they change need work.
  std::size_t start = 0;
  const auto end_run = [&](std::size_t end) {
    counts[labels[start]] += end - start;
    start = end;
  };
  std::size_t k = 1;
  for (; k + kLanes <= labels.size(); k += kLanes) {
    const auto differs = hn::LoadU(Labels(), &labels[k]) != hn::LoadU(Labels(), &labels[k - 1]);
    for (unsigned changes = bits_of(hn::RebindMask(Floats(), differs), 0); changes != 0; changes &= changes - 1) {
      end_run(k + std::countr_zero(changes));
    }
  }
  for (; k < labels.size(); ++k) end_run(k);
  if (!labels.empty()) end_run(labels.size());
}

void rename(std::span<std::int32_t> labels, std::span<const std::int32_t> numbers) {
  std::size_t k = 0;
  for (; k + kLanes <= labels.size(); k += kLanes) {
    const L some = hn::LoadU(Labels(), &labels[k]);
    const std::int32_t first = labels[k];
    if (!hn::AllTrue(Labels(), some == hn::Set(Labels(), first))) {
      hn::StoreU(hn::GatherIndex(Labels(), numbers.data(), some), Labels(), &labels[k]);
    } else if (numbers[first] != first) {
      hn::StoreU(hn::Set(Labels(), numbers[first]), Labels(), &labels[k]);
    }
  }
  for (; k < labels.size(); ++k) labels[k] = numbers[labels[k]];
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {

HWY_EXPORT(across);
HWY_EXPORT(between);
HWY_EXPORT(tally);
HWY_EXPORT(rename);

void fill_across(const LabelledRow& row, const Leeway& leeway, std::span<std::int32_t> to) {
  HWY_DYNAMIC_DISPATCH(across)(row, leeway, to);
}

void fill_between(const LabelledRow& above, const LabelledRow& below, const float* w, const Leeway& leeway, std::span<std::int32_t> to) {
  HWY_DYNAMIC_DISPATCH(between)(above, below, w, leeway, to);
}

void count_labels(std::span<const std::int32_t> labels, std::span<std::size_t> counts) {
  HWY_DYNAMIC_DISPATCH(tally)(labels, counts);
}

void renumber(std::span<std::int32_t> labels, std::span<const std::int32_t> numbers) {
  HWY_DYNAMIC_DISPATCH(rename)(labels, numbers);
}

}  // namespace rangeseg
#endif
