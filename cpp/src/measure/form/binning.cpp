#include "measure/form/binning.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "measure/form/binning.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "measure/form/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

constexpr Floats8 kFloats;

/// One value for each bin: with a shift, the first or the second of each pair.
template <int Shift, class Tag>
HWY_INLINE hn::Vec<Tag> load_phase(Tag tag, const hn::TFromD<Tag>* values, int phase) {
  if constexpr (Shift == 0) return hn::LoadU(tag, values);
  hn::Vec<Tag> pair[2];
  hn::LoadInterleaved2(tag, values, pair[0], pair[1]);
  return pair[phase];
}

template <int Shift>
HWY_INLINE Samples load_bytes(const std::uint8_t* values, int phase) {
  const hn::RebindToSigned<Floats8> integers;
  if constexpr (Shift == 0)
    return hn::ConvertTo(kFloats, hn::PromoteTo(integers, hn::LoadU(hn::Rebind<std::uint8_t, Floats8>(), values)));
  const auto pairs = hn::PromoteTo(
      integers, hn::LoadU(hn::Rebind<std::uint16_t, Floats8>(), reinterpret_cast<const std::uint16_t*>(values)));
  const bool is_low = (phase == 0) == (std::endian::native == std::endian::little);
  return hn::ConvertTo(kFloats, is_low ? hn::And(pairs, hn::Set(integers, 0xFF)) : hn::ShiftRight<8>(pairs));
}

/// For each vector of bins with inner samples, heights(first sample, phase, is_inner, is_own, height) sets their
/// heights and returns which of them count.
template <int Shift, class Heights>
HWY_INLINE void bin(const Interior& interior, int row_step, Bins& bins, const Heights& heights) {
  const FaceMap& map = interior.map;
  const Samples rim = hn::Set(kFloats, interior.rim);
  const auto columns = static_cast<int>(map.roles.cols());
  for (int row = FaceMap::kMargin; row < map.roles.rows() - FaceMap::kMargin; row += row_step) {
    const std::uint8_t* depths = &interior.depths(row, 0);
    const std::uint8_t* roles = &map.roles(row, 0);
    float* sums = &bins.sums(row >> Shift, 0);
    float* counts = &bins.counts(row >> Shift, 0);
    for (int column = 0; column < columns; column += kSamples << Shift) {
      const hn::CappedTag<std::uint8_t, (kSamples << Shift)> bytes;
      const bool is_whole = hn::Lanes(bytes) == (kSamples << Shift);  // Scalar code has one lane.
      if (is_whole && hn::AllFalse(bytes, hn::LoadU(bytes, depths + column) > hn::Set(bytes, interior.rim))) continue;
      Samples sum = hn::LoadU(kFloats, sums + (column >> Shift));
      Samples count = hn::LoadU(kFloats, counts + (column >> Shift));
      RANGESEG_UNROLL
      for (int phase = 0; phase <= Shift; ++phase) {
        const auto is_inner = load_bytes<Shift>(depths + column, phase) > rim;
        const auto is_own = load_bytes<Shift>(roles + column, phase) == hn::Set(kFloats, FaceMap::kOwn);
        Samples height;
        const auto counts_too = heights(Pixel{row, column}, phase, is_inner, is_own, height);
        sum += hn::IfThenElseZero(counts_too, height);
        count += hn::IfThenElseZero(counts_too, hn::Set(kFloats, 1));
      }
      hn::StoreU(sum, kFloats, sums + (column >> Shift));
      hn::StoreU(count, kFloats, counts + (column >> Shift));
    }
  }
}

template <int Shift>
HWY_INLINE void despiked_by(const Interior& interior, Bins& bins) {
  const float* heights = interior.map.heights.data();
  const std::ptrdiff_t columns = interior.map.heights.cols();
  bin<Shift>(
      interior, 1 + Shift, bins, [=](Pixel first, int phase, auto is_inner, auto is_own, Samples& height) HWY_ATTR {
        const float* here = heights + first.row * columns + first.column;
        height = load_phase<Shift>(kFloats, here, phase);
        for (const std::ptrdiff_t step : {std::ptrdiff_t{1}, columns}) {
          const Samples a = load_phase<Shift>(kFloats, here - step, phase);
          const Samples b = load_phase<Shift>(kFloats, here + step, phase);
          height = hn::IfThenElse(hn::IsNaN(a + b), height, hn::Min(hn::Max(height, hn::Min(a, b)), hn::Max(a, b)));
        }
        return hn::And(is_inner, is_own);
      });
}

template <int Shift>
HWY_INLINE void near_by(const Interior& interior, const Raster<float>& rough, const Raster<float>& noise, Bins& bins,
                        std::vector<Pixel>& strays) {
  bin<Shift>(interior, 1, bins, [&](Pixel first, int phase, auto is_inner, auto is_own, Samples& height) HWY_ATTR {
    height = load_phase<Shift>(kFloats, &at(interior.map.heights, first), phase);
    const Samples miss = hn::Abs(height - hn::LoadU(kFloats, &rough(first.row >> Shift, first.column >> Shift)));
    const float deviation = noise(first.row / kNoiseTile, first.column / kNoiseTile);
    const Samples outlying = hn::Set(kFloats, kOutlying * deviation);
    for (unsigned bits = bits_in(kFloats, hn::And(is_inner, miss > outlying)); bits != 0; bits &= bits - 1)
      strays.push_back({first.row, first.column + (std::countr_zero(bits) << Shift) + phase});
    // The first pass did not see a shallow dent that is unlabelled, so that lies further from it.
    return hn::And(is_inner, miss <= hn::IfThenElse(is_own, outlying, hn::Set(kFloats, kBeyondNoise * deviation)));
  });
}

std::size_t own_samples(const Interior& interior) {
  const hn::CappedTag<std::uint8_t, kBlock> d;
  const std::uint8_t* roles = interior.map.roles.data();
  const std::uint8_t* depths = interior.depths.data();
  std::size_t count = 0;
  for (std::ptrdiff_t k = 0; k < interior.depths.size(); k += hn::Lanes(d)) {
    count += hn::CountTrue(d, hn::And(hn::LoadU(d, roles + k) == hn::Set(d, FaceMap::kOwn),
                                      hn::LoadU(d, depths + k) > hn::Set(d, interior.rim)));
  }
  return count;
}

void despiked(const Interior& interior, Bins& bins) {
  bins.shift == 0 ? despiked_by<0>(interior, bins) : despiked_by<1>(interior, bins);
}

void near_rough(const Interior& interior, const Raster<float>& rough, const Raster<float>& noise, Bins& bins,
                std::vector<Pixel>& strays) {
  bins.shift == 0 ? near_by<0>(interior, rough, noise, bins, strays) : near_by<1>(interior, rough, noise, bins, strays);
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {

HWY_EXPORT(own_samples);
HWY_EXPORT(despiked);
HWY_EXPORT(near_rough);

std::size_t count_own(const Interior& interior) { return HWY_DYNAMIC_DISPATCH(own_samples)(interior); }

void bin_despiked(const Interior& interior, Bins& bins) { HWY_DYNAMIC_DISPATCH(despiked)(interior, bins); }

std::vector<Pixel> bin_near(const Interior& interior, const Raster<float>& rough, const Raster<float>& noise,
                            Bins& bins) {
  std::vector<Pixel> strays;
  HWY_DYNAMIC_DISPATCH(near_rough)(interior, rough, noise, bins, strays);
  return strays;
}

}  // namespace rangeseg
#endif
