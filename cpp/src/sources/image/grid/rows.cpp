#include "sources/image/grid/rows.hpp"

#include <cmath>
#include <cstring>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sources/image/grid/rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cells/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

constexpr std::uint16_t kNoCount = 65535;

HWY_INLINE V inverted(V depths, float factor) {
  const V w = all(factor) / depths;
  return hn::IfThenElse(hn::And(w > all(1 / kWidestRange), w < all(kWidestRange)), w, all(kNothing));
}

template <class T>
HWY_INLINE void invert_each(const T* depths, int step, double factor, std::span<float> w) {
  for (std::size_t k = 0; k < w.size(); ++k) {
    const T depth = depths[k * step];
    const auto value = static_cast<float>(factor / depth);
    w[k] =
        depth != std::numeric_limits<T>::max() && value > 1 / kWidestRange && value < kWidestRange ? value : kNothing;
  }
}

/// Whole vectors by load(k), as far as they lie within the row, and the rest one by one.
template <class T, class Load>
HWY_INLINE void invert_all(const T* depths, int step, double factor, std::span<float> w, const Load& load) {
  const std::size_t whole = w.size() - (step > 1 && !w.empty() ? 1 : 0);
  std::size_t k = 0;
  for (; k + kLanes <= whole; k += kLanes) hn::StoreU(inverted(load(k), static_cast<float>(factor)), Floats(), &w[k]);
  if (k >= kLanes && k < whole) {
    hn::StoreU(inverted(load(whole - kLanes), static_cast<float>(factor)), Floats(), &w[whole - kLanes]);
    k = whole;
  }
  invert_each(depths + k * step, step, factor, w.subspan(k));
}

void invert_counts(const std::uint16_t* depths, int step, double factor, std::span<float> w) {
  const hn::Rebind<std::int32_t, Floats> integers;
  const auto lengths = [&](auto counts) HWY_ATTR {
    return hn::ConvertTo(Floats(), hn::IfThenZeroElse(counts == hn::Set(integers, kNoCount), counts));
  };
  if (step == 1) {
    const hn::Rebind<std::uint16_t, Floats> stored;
    return invert_all(depths, step, factor, w, [&](std::size_t k) HWY_ATTR {
      return lengths(hn::PromoteTo(integers, hn::LoadU(stored, depths + k)));
    });
  }
#if HWY_TARGET != HWY_SCALAR && HWY_IS_LITTLE_ENDIAN
  // The step is even, so each count that is wanted is the low half of a pair.
  const hn::Repartition<std::uint16_t, Floats> halves;
  const auto pairs = [&](std::size_t at) HWY_ATTR { return hn::BitCast(integers, hn::LoadU(halves, depths + at)); };
  const auto evens = [&](std::size_t at)
                         HWY_ATTR { return hn::ConcatEven(integers, pairs(at + 2 * kLanes), pairs(at)); };
  const auto low = [&](auto both) HWY_ATTR { return lengths(both & hn::Set(integers, kNoCount)); };
  if (step == 2) return invert_all(depths, step, factor, w, [&](std::size_t k) HWY_ATTR { return low(pairs(2 * k)); });
  if (step == 4) return invert_all(depths, step, factor, w, [&](std::size_t k) HWY_ATTR { return low(evens(4 * k)); });
#endif
  invert_each(depths, step, factor, w);
}

void invert_floats(const float* depths, int step, double factor, std::span<float> w) {
  if (step > 2) return invert_each(depths, step, factor, w);
  invert_all(depths, step, factor, w, [&](std::size_t k) HWY_ATTR {
    if (step == 1) return hn::LoadU(Floats(), depths + k);
    V even, odd;
    hn::LoadInterleaved2(Floats(), depths + 2 * k, even, odd);
    return even;
  });
}

void invert_doubles(const double* depths, int step, double factor, std::span<float> w) {
  invert_each(depths, step, factor, w);
}

void make_rays(float* HWY_RESTRICT x, float* HWY_RESTRICT y, float* HWY_RESTRICT z, std::span<float> w) {
  float* HWY_RESTRICT out = w.data();
  for (std::size_t k = 0; k < w.size(); ++k) {
    const float value = 1 / std::sqrt(x[k] * x[k] + y[k] * y[k] + z[k] * z[k]);
    const bool returned = (value > 1 / kWidestRange) & (value < kWidestRange);
    x[k] = returned ? x[k] * value : 0;
    y[k] = returned ? y[k] * value : 0;
    z[k] = returned ? z[k] * value : 0;
    out[k] = returned ? value : kNothing;
  }
}

void cut(const Band::Rows& rows, std::span<Tile> tiles, Mask* valid) {
  for (std::size_t k = 0; k < tiles.size(); ++k) {
    for (std::size_t row = 0; row < kCellSide; ++row) {
      std::memcpy(&tiles[k].values[row * kCellSide], rows[row] + k * kCellSide, kCellSide * sizeof(float));
    }
  }
  if (valid == nullptr) return;
  for (std::size_t k = 0; k < tiles.size(); ++k) {
    valid[k] = 0;
    for (int at = 0; at < kCellPixels; at += kLanes) valid[k] |= bits_of(hn::Not(hn::IsNaN(load(tiles[k], at))), at);
  }
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {

HWY_EXPORT(invert_counts);
HWY_EXPORT(invert_floats);
HWY_EXPORT(invert_doubles);
HWY_EXPORT(make_rays);
HWY_EXPORT(cut);

void invert_depths(const std::uint16_t* depths, int step, double factor, std::span<float> w) {
  HWY_DYNAMIC_DISPATCH(invert_counts)(depths, step, factor, w);
}

void invert_depths(const float* depths, int step, double factor, std::span<float> w) {
  HWY_DYNAMIC_DISPATCH(invert_floats)(depths, step, factor, w);
}

void invert_depths(const double* depths, int step, double factor, std::span<float> w) {
  HWY_DYNAMIC_DISPATCH(invert_doubles)(depths, step, factor, w);
}

void points_to_rays(float* x, float* y, float* z, std::span<float> w) { HWY_DYNAMIC_DISPATCH(make_rays)(x, y, z, w); }

void cut_tiles(const Band::Rows& rows, std::span<Tile> tiles, Mask* valid) {
  HWY_DYNAMIC_DISPATCH(cut)(rows, tiles, valid);
}

}  // namespace rangeseg
#endif
