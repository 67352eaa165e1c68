// Three-vectors of SIMD lanes. Included once for each Highway target.

#if defined(RANGESEG_CURVATURE_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef RANGESEG_CURVATURE_LANES
#undef RANGESEG_CURVATURE_LANES
#else
#define RANGESEG_CURVATURE_LANES
#endif

#include <hwy/highway.h>

#include <array>

#include "curvature/grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using D = hn::CappedTag<float, LinkedGrid::kLanes>;
using V = hn::Vec<D>;
using M = hn::Mask<D>;
using V3 = std::array<V, 3>;

HWY_API V all(float value) { return hn::Set(D(), value); }
HWY_API V zero() { return hn::Zero(D()); }
HWY_API V3 zeros() { return {zero(), zero(), zero()}; }
HWY_API V or_nan(M keep, V v) { return hn::IfThenElse(keep, v, hn::NaN(D())); }

HWY_API V3 or_zeros(M keep, const V3& v) {
  return {hn::IfThenElseZero(keep, v[0]), hn::IfThenElseZero(keep, v[1]), hn::IfThenElseZero(keep, v[2])};
}

HWY_API V3 plus(const V3& a, const V3& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
HWY_API V3 minus(const V3& a, const V3& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
HWY_API V3 scaled(const V3& a, V factor) { return {a[0] * factor, a[1] * factor, a[2] * factor}; }
HWY_API V dot(const V3& a, const V3& b) { return hn::MulAdd(a[0], b[0], hn::MulAdd(a[1], b[1], a[2] * b[2])); }

HWY_API V3 cross(const V3& a, const V3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// a * factor + sum.
HWY_API V3 mul_add(const V3& a, V factor, const V3& sum) {
  return {hn::MulAdd(a[0], factor, sum[0]), hn::MulAdd(a[1], factor, sum[1]), hn::MulAdd(a[2], factor, sum[2])};
}

/// The sum of three vectors, each times its factor.
HWY_API V3 combine(const std::array<V3, 3>& vectors, const V3& factors) {
  return mul_add(vectors[0], factors[0], mul_add(vectors[1], factors[1], scaled(vectors[2], factors[2])));
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
