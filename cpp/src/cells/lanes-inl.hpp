// A tile as vectors. Included once for each SIMD target, hence Highway's toggling guard.
#if defined(RANGESEG_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RANGESEG_LANES_INL
#undef RANGESEG_LANES_INL
#else
#define RANGESEG_LANES_INL
#endif

#include <hwy/highway.h>

#include <cstdint>

#include "cells/tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kCellPixels>;
using V = hn::Vec<Floats>;
using Lanes = hn::Mask<Floats>;

inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(Floats()));
inline constexpr int kVectors = kCellPixels / kLanes;
/// Of the points of one cell.
using Residuals = V[kVectors];

HWY_INLINE V all(float value) { return hn::Set(Floats(), value); }
HWY_INLINE V load(const Tile& tile, int at) { return hn::Load(Floats(), &tile.values[at]); }
HWY_INLINE void store(V vector, Tile& tile, int at) { hn::Store(vector, Floats(), &tile.values[at]); }
HWY_INLINE float sum(V vector) { return hn::ReduceSum(Floats(), vector); }

/// The sum of each of kLanes vectors, in one. That takes a third of the steps of summing each by itself.
template <int Count = kLanes>
HWY_INLINE V sums_of(const V* vectors) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (Count > 1) {
    const V low = sums_of<Count / 2>(vectors);
    const V high = sums_of<Count / 2>(vectors + Count / 2);
    return hn::ConcatEven(Floats(), high, low) + hn::ConcatOdd(Floats(), high, low);
  }
#endif
  return vectors[0];
}

/// The lanes of the vector that starts at pixel `at` whose bits are set.
HWY_INLINE Lanes lanes_of(Mask mask, int at) {
  const unsigned bits = mask >> at;
  const std::uint8_t bytes[8] = {static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(bits >> 8U)};
  return hn::LoadMaskBits(Floats(), bytes);
}

HWY_INLINE Mask bits_of(Lanes lanes, int at) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(Floats(), lanes, bytes);
  return static_cast<Mask>((bytes[0] | bytes[1] << 8U) << at);
}

}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
