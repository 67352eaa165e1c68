#include "fit/power_sums.hpp"

#include <array>
#include <type_traits>
#include <utility>

#include "fit/monomials.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fit/power_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::ScalableTag<double>;

template <bool Partial, class T>
HWY_INLINE hn::Vec<Doubles> load(const T* values, std::size_t count) {
  const hn::Rebind<T, Doubles> stored;
  const auto loaded = Partial ? hn::LoadN(stored, values, count) : hn::LoadU(stored, values);
  if constexpr (std::is_same_v<T, double>) {
    return loaded;
  } else {
    return hn::PromoteTo(Doubles(), loaded);
  }
}

template <bool Partial, int First, class T, int... K>
HWY_INLINE void add_vector(const PointColumns<T>& points, std::size_t at, hn::Vec<Doubles>* totals) {
  const std::size_t left = points.size - at;
  const auto x = load<Partial>(points.x + at, left);
  const auto y = load<Partial>(points.y + at, left);
  const auto z = load<Partial>(points.z + at, left);
  const auto weight = load<Partial>(points.weight + at, left);
  const hn::Vec<Doubles> terms[kTerms] = {x * x, y * y, z * z, x * y, x * z, y * z, x, y, z, hn::Set(Doubles(), 1)};
  ((totals[K] = hn::MulAdd(weight * terms[kFactors[First + K][0]], terms[kFactors[First + K][1]], totals[K])), ...);
}

/// Sums monomials First + K in one pass: few enough for the totals to stay in registers.
template <int First, class T, int... K>
HWY_INLINE void add_group(const PointColumns<T>& points, double* sums, std::integer_sequence<int, K...> /*group*/) {
  const std::size_t lanes = hn::Lanes(Doubles());
  hn::Vec<Doubles> totals[sizeof...(K)];
  ((totals[K] = hn::Zero(Doubles())), ...);
  std::size_t at = 0;
  for (; at + lanes <= points.size; at += lanes) add_vector<false, First, T, K...>(points, at, totals);
  if (at < points.size) add_vector<true, First, T, K...>(points, at, totals);
  ((sums[First + K] += hn::ReduceSum(Doubles(), totals[K])), ...);
}

template <class T>
HWY_INLINE void add_all(const PointColumns<T>& points, std::span<double> sums) {
  constexpr int kUpToCubics = 20;
  if (sums.size() == kTerms) return add_group<0>(points, sums.data(), std::make_integer_sequence<int, kTerms>());
  add_group<0>(points, sums.data(), std::make_integer_sequence<int, kUpToCubics>());
  add_group<kUpToCubics>(points, sums.data(), std::make_integer_sequence<int, kMonomials - kUpToCubics>());
}

void add_floats(const PointColumns<float>& points, std::span<double> sums) { add_all(points, sums); }
void add_doubles(const PointColumns<double>& points, std::span<double> sums) { add_all(points, sums); }

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {

HWY_EXPORT(add_floats);
HWY_EXPORT(add_doubles);

void add_power_sums(const PointColumns<float>& points, std::span<double> sums) {
  HWY_DYNAMIC_DISPATCH(add_floats)(points, sums);
}

void add_power_sums(const PointColumns<double>& points, std::span<double> sums) {
  HWY_DYNAMIC_DISPATCH(add_doubles)(points, sums);
}

}  // namespace rangeseg
#endif
