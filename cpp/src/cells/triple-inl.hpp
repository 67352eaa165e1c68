// Points and surfaces in vectors. Included once for each SIMD target, hence Highway's toggling guard.
#if defined(RANGESEG_TRIPLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RANGESEG_TRIPLE_INL
#undef RANGESEG_TRIPLE_INL
#else
#define RANGESEG_TRIPLE_INL
#endif

#include "cells/float_model.hpp"
#include "cells/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {

struct Triple {
  V x, y, z;
};

HWY_INLINE Triple triple(const std::array<float, 3>& v) {
  return {hn::Set(Floats(), v[0]), hn::Set(Floats(), v[1]), hn::Set(Floats(), v[2])};
}
HWY_INLINE V dot(const Triple& a, const Triple& b) { return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z)); }
HWY_INLINE Triple plus(const Triple& a, V factor, const Triple& b) {
  return {hn::MulAdd(factor, b.x, a.x), hn::MulAdd(factor, b.y, a.y), hn::MulAdd(factor, b.z, a.z)};
}
HWY_INLINE Triple scaled(V factor, const Triple& a) { return {factor * a.x, factor * a.y, factor * a.z}; }
HWY_INLINE Triple minus(const Triple& a, const Triple& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }

HWY_INLINE Triple times(const std::array<float, 6>& m, const Triple& v) {
  return {dot({all(m[0]), all(m[3]), all(m[4])}, v), dot({all(m[3]), all(m[1]), all(m[5])}, v),
          dot({all(m[4]), all(m[5]), all(m[2])}, v)};
}

/// v' m v.
HWY_INLINE V form_at(const std::array<float, 6>& m, const Triple& v) {
  const V by_x = dot({all(m[0]), all(2 * m[3]), all(2 * m[4])}, v);
  return dot({by_x, hn::MulAdd(all(m[1]), v.y, all(2 * m[5]) * v.z), all(m[2]) * v.z}, v);
}

/// As Unbent in shapes/torus.cpp, which derives it. `offset` is from the model's point.
struct Unbent {
  HWY_INLINE Unbent(const FloatModel& torus, const Triple& offset) {
    const Triple u = triple(torus.ruling);
    const Triple bend = triple(torus.bend);
    const V along = dot(u, offset);
    const V a = all(1) - dot(bend, offset);
    const V w = hn::Sqrt(hn::MulAdd(a, a, all(torus.squared_bend) * along * along));
    const V per_w = all(1) / w;
    const Lanes is_near = a > all(0);
    h = hn::IfThenElse(is_near, along * along, w - a) / hn::IfThenElse(is_near, w + a, all(torus.squared_bend));
    const Triple turn = plus(scaled(along, u), h, bend);
    place = minus(offset, turn);
    slope = plus(triple(torus.normal), all(torus.curvature), place);
    value = dot(place, plus(triple(torus.normal), all(torus.curvature / 2), place));
    inward = dot(slope, bend) * per_w;
    gradient = plus(slope, hn::Neg(inward), turn);
    ruling = plus(scaled(a * per_w, u), along * per_w, bend);
  }

  Triple place, slope, gradient, ruling;
  V h, value, inward;
};

}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
