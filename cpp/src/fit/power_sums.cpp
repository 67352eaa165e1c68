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
using D = hn::Vec<Doubles>;

/// The sums up to degree 4 take four passes, by their powers of x and y, so that the totals stay in registers.
constexpr int pass_of(int degree, int of_x, int of_y) {
  if (degree <= 2 || of_x >= 2) return 0;
  return of_x == 1 ? 1 : of_y >= 2 ? 2 : 3;
}

template <bool Partial, class T>
HWY_INLINE D load(const T* values, std::size_t count) {
  const hn::Rebind<T, Doubles> stored;
  const auto loaded = Partial ? hn::LoadN(stored, values, count) : hn::LoadU(stored, values);
  if constexpr (std::is_same_v<T, double>) {
    return loaded;
  } else {
    return hn::PromoteTo(Doubles(), loaded);
  }
}

/// Adds `value` times the monomials that follow from x^A y^B z^C by further factors, of which `Axis` is the first that
/// may come. Each then costs one product. Only those up to `Degree` that are in the pass count.
template <int Degree, int Pass, int A = 0, int B = 0, int C = 0, int Axis = 0>
HWY_INLINE void add_multiples(D value, const D (&factors)[3], D* totals) {
  constexpr int kOwn = monomial_index({A, B, C});
  if constexpr (pass_of(Degree, A, B) == Pass) totals[kOwn] += value;
  if constexpr (A + B + C < Degree) {
    if constexpr (Axis <= 0) add_multiples<Degree, Pass, A + 1, B, C, 0>(value * factors[0], factors, totals);
    if constexpr (Axis <= 1) add_multiples<Degree, Pass, A, B + 1, C, 1>(value * factors[1], factors, totals);
    add_multiples<Degree, Pass, A, B, C + 1, 2>(value * factors[2], factors, totals);
  }
}

template <int Degree, int Pass, bool Partial, class T>
HWY_INLINE void add_vector(const PointColumns<T>& points, std::size_t at, D* totals) {
  const std::size_t left = points.size - at;
  const D factors[3] = {load<Partial>(points.x + at, left), load<Partial>(points.y + at, left),
                        load<Partial>(points.z + at, left)};
  add_multiples<Degree, Pass>(load<Partial>(points.weight + at, left), factors, totals);
}

template <int Degree, int Pass, class T, int... K>
HWY_INLINE void add_pass(const PointColumns<T>& points, std::span<double> sums,
                         std::integer_sequence<int, K...> /*all*/) {
  const std::size_t lanes = hn::Lanes(Doubles());
  D totals[] = {(static_cast<void>(K), hn::Zero(Doubles()))...};
  std::size_t at = 0;
  for (; at + lanes <= points.size; at += lanes) add_vector<Degree, Pass, false>(points, at, totals);
  if (at < points.size) add_vector<Degree, Pass, true>(points, at, totals);
  ((pass_of(Degree, kPowers[K][0], kPowers[K][1]) == Pass ? sums[K] += hn::ReduceSum(Doubles(), totals[K]) : 0), ...);
}

template <class T>
HWY_INLINE void add_all(const PointColumns<T>& points, std::span<double> sums) {
  if (sums.size() == kTerms) return add_pass<2, 0>(points, sums, std::make_integer_sequence<int, kTerms>());
  constexpr auto kAll = std::make_integer_sequence<int, kMonomials>();
  add_pass<4, 0>(points, sums, kAll);
  add_pass<4, 1>(points, sums, kAll);
  add_pass<4, 2>(points, sums, kAll);
  add_pass<4, 3>(points, sums, kAll);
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
