#include "segment/rows.hpp"

#include <cmath>
#include <cstring>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "segment/rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "segment/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

constexpr float kNothing = std::numeric_limits<float>::quiet_NaN();

/// The compiler vectorises this for each target, once the step is a constant.
template <int Step, class T>
HWY_INLINE void invert_every(const T* HWY_RESTRICT depths, int step, double factor, std::span<float> w) {
  using Real = std::conditional_t<std::is_same_v<T, double>, double, float>;
  float* HWY_RESTRICT out = w.data();
  for (std::size_t k = 0; k < w.size(); ++k) {
    const T depth = depths[k * (Step > 0 ? Step : step)];
    const auto value = static_cast<float>(static_cast<Real>(factor) / static_cast<Real>(depth));
    const bool returned = (depth != std::numeric_limits<T>::max()) & (value > 1 / kWidestRange) & (value < kWidestRange);
    out[k] = returned ? value : kNothing;
  }
}

template <class T>
HWY_INLINE void invert(const T* depths, int step, double factor, std::span<float> w) {
  if (step == 1) return invert_every<1>(depths, step, factor, w);
  if (step == 2) return invert_every<2>(depths, step, factor, w);
  if (step == 4) return invert_every<4>(depths, step, factor, w);
  invert_every<0>(depths, step, factor, w);
}

void invert_counts(const std::uint16_t* d, int step, double factor, std::span<float> w) { invert(d, step, factor, w); }
void invert_floats(const float* d, int step, double factor, std::span<float> w) { invert(d, step, factor, w); }
void invert_doubles(const double* d, int step, double factor, std::span<float> w) { invert(d, step, factor, w); }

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
