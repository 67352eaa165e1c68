// Several points at once. Included once for each SIMD target, hence Highway's toggling guard.
#if defined(RANGESEG_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RANGESEG_VECTORS_INL
#undef RANGESEG_VECTORS_INL
#else
#define RANGESEG_VECTORS_INL
#endif

#include <hwy/highway.h>

#include "measure/image/rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, kOverrun / 2>;
using Reals = hn::Vec<Doubles>;

inline constexpr int kReals = static_cast<int>(hn::MaxLanes(Doubles()));

struct Vectors {
  Reals x, y, z;
};

HWY_INLINE Reals real(double value) { return hn::Set(Doubles(), value); }
HWY_INLINE Reals load(const double* values) { return hn::LoadU(Doubles(), values); }
HWY_INLINE Vectors vectors(const Vector3& v) { return {real(v.x()), real(v.y()), real(v.z())}; }
HWY_INLINE Vectors load(const Columns& from, int k) { return {load(from.x + k), load(from.y + k), load(from.z + k)}; }

HWY_INLINE void store(const Vectors& v, const Columns& to, int k) {
  hn::StoreU(v.x, Doubles(), to.x + k);
  hn::StoreU(v.y, Doubles(), to.y + k);
  hn::StoreU(v.z, Doubles(), to.z + k);
}

HWY_INLINE Vectors operator+(const Vectors& a, const Vectors& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Vectors operator-(const Vectors& a, const Vectors& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Vectors operator*(const Vectors& a, Reals factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
/// Part by part.
HWY_INLINE Vectors times(const Vectors& a, const Vectors& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE Reals dot(const Vectors& a, const Vectors& b) {
  return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}

HWY_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
