#include "measure/form/raster.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "measure/form/raster.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "measure/form/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

void spread_over(std::uint8_t* values, std::ptrdiff_t rows, std::ptrdiff_t columns) {
  constexpr int kDiagonal = 7;
  constexpr int kLongestStep = 8;
  const hn::CappedTag<std::uint8_t, kBlock> d;
  const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(d));
  const auto plus = [&](hn::Vec<decltype(d)> vector, int step)
                        HWY_ATTR { return hn::SaturatedAdd(vector, hn::Set(d, step)); };
  const auto from_row = [&](std::uint8_t* to, const std::uint8_t* from) HWY_ATTR {
    for (std::ptrdiff_t k = 0; k < columns; k += lanes) {
      const auto aside = plus(hn::Min(hn::LoadU(d, from + k - 1), hn::LoadU(d, from + k + 1)), kDiagonal);
      hn::StoreU(hn::Min(hn::Min(hn::LoadU(d, to + k), aside), plus(hn::LoadU(d, from + k), kPerPixel)), d, to + k);
    }
  };
  for (std::ptrdiff_t row = 2; row < rows; ++row) from_row(values + row * columns, values + (row - 1) * columns);
  for (std::ptrdiff_t row = rows - 3; row >= 0; --row) from_row(values + row * columns, values + (row + 1) * columns);
  // Along the rows, steps of doubling length take the place of a scan in which each value waits for the last.
  for (int step = 1; step <= kLongestStep; step *= 2) {
    const auto from = [&](std::ptrdiff_t k, int way) HWY_ATTR {
      const auto other = plus(hn::LoadU(d, values + k + way * step), step * kPerPixel);
      hn::StoreU(hn::Min(hn::LoadU(d, values + k), other), d, values + k);
    };
    for (std::ptrdiff_t k = columns; k < (rows - 1) * columns; k += lanes) from(k, 1);
    for (std::ptrdiff_t k = (rows - 1) * columns - lanes; k >= columns; k -= lanes) from(k, -1);
  }
}

/// Nearly three of the largest deviation.
constexpr int kTaps = 4;

void convolve(float* values, std::ptrdiff_t rows, std::ptrdiff_t columns, const float* weights) {
  // The rows that have been filtered along their length, in a ring, and one row with zeros at both ends.
  constexpr int kRing = 2 * kTaps + 1;
  std::vector<float> memory((kRing + 1) * columns + 2 * kTaps);
  float* const padded = &memory[kRing * columns + kTaps];
  const auto filtered = [&](std::ptrdiff_t row) { return &memory[(row + kRing) % kRing * columns]; };
  const auto weigh = [&](const std::array<const float*, kRing>& taps, float* out) HWY_ATTR {
    Samples factors[kTaps];
    for (int k = 0; k < kTaps; ++k) factors[k] = hn::Set(Floats8(), weights[k]);
    for (std::ptrdiff_t at = 0; at < columns; at += kSamples) {
      Samples sum = hn::LoadU(Floats8(), taps[kTaps] + at);
      RANGESEG_UNROLL
      for (int k = 1; k <= kTaps; ++k)
        sum = hn::MulAdd(factors[k - 1],
                         hn::LoadU(Floats8(), taps[kTaps - k] + at) + hn::LoadU(Floats8(), taps[kTaps + k] + at), sum);
      hn::StoreU(sum, Floats8(), out + at);
    }
  };
  std::array<const float*, kRing> along = {};
  std::array<const float*, kRing> down = {};
  for (int k = 0; k < kRing; ++k) along[k] = padded + k - kTaps;
  down.fill(filtered(-1));
  for (std::ptrdiff_t row = 0; row < rows + kTaps; ++row) {
    if (row < rows) {
      std::copy_n(values + row * columns, columns, padded);
      weigh(along, filtered(row));
    } else {
      std::fill_n(filtered(row), columns, 0.0F);
    }
    std::shift_left(down.begin(), down.end(), 1);
    down.back() = filtered(row);
    if (row >= kTaps) weigh(down, values + (row - kTaps) * columns);
  }
}

template <class T>
HWY_INLINE void changes_in(std::span<const T> row, std::vector<int>& columns) {
  const hn::CappedTag<T, kBlock> d;
  const auto lanes = static_cast<int>(hn::Lanes(d));
  const auto size = static_cast<int>(row.size());
  columns.clear();
  int at = 1;
  for (; at + lanes <= size; at += lanes) {
    for (unsigned bits = bits_in(d, hn::LoadU(d, &row[at]) != hn::LoadU(d, &row[at - 1])); bits != 0; bits &= bits - 1)
      columns.push_back(at + std::countr_zero(bits));
  }
  for (; at < size; ++at) {
    if (row[at] != row[at - 1]) columns.push_back(at);
  }
  if (size > 0) columns.push_back(size);
}

void byte_changes(std::span<const std::uint8_t> row, std::vector<int>& columns) { changes_in(row, columns); }
void label_changes(std::span<const std::int32_t> row, std::vector<int>& columns) { changes_in(row, columns); }

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {

HWY_EXPORT(spread_over);
HWY_EXPORT(convolve);
HWY_EXPORT(byte_changes);
HWY_EXPORT(label_changes);

void spread_distances(Raster<std::uint8_t>& distances) {
  HWY_DYNAMIC_DISPATCH(spread_over)(distances.data(), distances.rows(), distances.cols());
}

void blur(Raster<float>& values, double deviation) {
  std::array<float, HWY_NAMESPACE::kTaps> weights = {};
  for (int k = 1; k <= std::ssize(weights); ++k)
    weights[k - 1] = static_cast<float>(std::exp(-square(k / deviation) / 2));
  // Such weights add nothing but slow subnormal numbers.
  std::ranges::replace_if(weights, [](float weight) { return weight < 1e-2F; }, 0);
  HWY_DYNAMIC_DISPATCH(convolve)(values.data(), values.rows(), values.cols(), weights.data());
}

void find_changes(std::span<const std::uint8_t> row, std::vector<int>& columns) {
  HWY_DYNAMIC_DISPATCH(byte_changes)(row, columns);
}

void find_changes(std::span<const std::int32_t> row, std::vector<int>& columns) {
  HWY_DYNAMIC_DISPATCH(label_changes)(row, columns);
}

}  // namespace rangeseg
#endif
