// Where the rays of a cell meet a surface. Included once for each SIMD target, hence Highway's toggling guard.
#if defined(RANGESEG_HIT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RANGESEG_HIT_INL
#undef RANGESEG_HIT_INL
#else
#define RANGESEG_HIT_INL
#endif

#include "sources/image/grid/lanes-inl.hpp"
#include "sources/image/kernels/probe.hpp"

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
HWY_INLINE Triple minus(const Triple& a, const Triple& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }

HWY_INLINE Triple times(const std::array<float, 6>& m, const Triple& v) {
  return {dot({all(m[0]), all(m[3]), all(m[4])}, v), dot({all(m[3]), all(m[1]), all(m[5])}, v),
          dot({all(m[4]), all(m[5]), all(m[2])}, v)};
}

/// One vector of a cell's pixels.
struct Pixels {
  HWY_INLINE Pixels(const Grid& grid, int cell, int at) : central(grid.central), w(load(grid.w[cell], at)) {
    const auto [x_tile, y_tile] = grid.ray_tiles(cell);
    ray = {load(grid.x[x_tile], at), load(grid.y[y_tile], at), grid.z_is_one ? all(1) : load(grid.z[cell], at)};
  }

  [[nodiscard]] HWY_INLINE Triple point() const {
    if (!central) return {ray.x, ray.y, w};
    const V range = all(1) / w;
    return {ray.x * range, ray.y * range, ray.z * range};
  }

  bool central;
  V w;
  Triple ray;
};

/// As foot_on(): the point less `residual` times `way` lies on the surface.
struct Hit {
  HWY_INLINE Hit(const Probe& probe, const Pixels& pixels) {
    const Triple point = pixels.point();
    way =
        pixels.central ? Triple{hn::Neg(point.x), hn::Neg(point.y), hn::Neg(point.z)} : Triple{all(0), all(0), all(1)};
    offset = minus(point, triple(probe.point));
    const Triple pulled = times(probe.form, offset);
    const Triple half = plus(triple(probe.normal), all(1), pulled);
    gradient = plus(half, all(1), pulled);
    value = dot(offset, half);
    slope = dot(gradient, way);
    const V bend = dot(way, times(probe.form, way));
    rate = hn::Sqrt(hn::Max(hn::NegMulAdd(all(4) * value, bend, slope * slope), all(0)));
    residual = (value + value) / (slope + rate);
  }

  Triple way;
  /// From the probe's point.
  Triple offset;
  Triple gradient;
  V value;
  V slope;
  V rate;
  V residual;
};

/// The measured w less the surface's.
HWY_INLINE V residual(const Grid& grid, const Probe& probe, int cell, int at) {
  const Pixels pixels(grid, cell, at);
  if (probe.flat) return pixels.w - dot(pixels.ray, triple(probe.slopes));
  const Hit hit(probe, pixels);
  // Near a limb, and beyond it, a ray's residual grows without bound. The far side keeps its own.
  const V grazing = all(probe.grazing);
  const V sum = hit.slope + hit.rate;
  const V share =
      (hit.value + hit.value) / hn::IfThenElse(hit.slope > hn::Neg(grazing), hn::Max(sum, grazing + grazing), sum);
  return pixels.central ? share * pixels.w : share;
}

}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
