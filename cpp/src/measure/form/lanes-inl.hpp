// Samples of a map as vectors. Included once for each SIMD target, hence Highway's toggling guard.
#if defined(RANGESEG_MAP_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RANGESEG_MAP_LANES_INL
#undef RANGESEG_MAP_LANES_INL
#else
#define RANGESEG_MAP_LANES_INL
#endif

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats8 = hn::CappedTag<float, 8>;
using Samples = hn::Vec<Floats8>;

inline constexpr int kSamples = static_cast<int>(hn::MaxLanes(Floats8()));

/// A bit for each of up to 32 lanes.
template <class Tag>
HWY_INLINE std::uint32_t bits_in(Tag tag, hn::Mask<Tag> lanes) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(tag, lanes, bytes);
  return bytes[0] | bytes[1] << 8U | bytes[2] << 16U | std::uint32_t{bytes[3]} << 24U;
}

}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
