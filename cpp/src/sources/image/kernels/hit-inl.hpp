// Where the rays of a cell meet a surface. Included once for each SIMD target, hence Highway's toggling guard.
#if defined(RANGESEG_HIT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RANGESEG_HIT_INL
#undef RANGESEG_HIT_INL
#else
#define RANGESEG_HIT_INL
#endif

#include "cells/triple-inl.hpp"
#include "sources/image/kernels/probe.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {

/// One vector of a cell's pixels, or of a row's.
struct Pixels {
  HWY_INLINE Pixels(const Grid& grid, int cell, int at) : central(grid.central), w(load(grid.w[cell], at)) {
    const auto [x_tile, y_tile] = grid.ray_tiles(cell);
    ray = {load(grid.x[x_tile], at), load(grid.y[y_tile], at), grid.z_is_one ? all(1) : load(grid.z[cell], at)};
  }

  HWY_INLINE Pixels(const Grid& grid, const Row& row, std::size_t at)
      : central(grid.central), w(hn::LoadU(Floats(), row.w.data() + at)) {
    const auto along = [&](std::span<const float> values) HWY_ATTR { return hn::LoadU(Floats(), values.data() + at); };
    ray = {along(row.x), along(row.y), grid.z_is_one ? all(1) : along(row.z)};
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

/// As foot_on(), but in one round: the point less `residual` times `way` lies on the surface.
struct Hit {
  HWY_INLINE Hit(const Probe& probe, const Pixels& pixels) {
    const Triple point = pixels.point();
    way =
        pixels.central ? Triple{hn::Neg(point.x), hn::Neg(point.y), hn::Neg(point.z)} : Triple{all(0), all(0), all(1)};
    offset = minus(point, triple(probe.point));
    if (probe.flat) {
      gradient = triple(probe.normal);
      value = dot(offset, gradient);
      slope = dot(gradient, way);
      rate = hn::Abs(slope);
      residual = (value + value) / (slope + rate);
      return;
    }
    const V bend = HWY_UNLIKELY(probe.bent) ? expand_torus(probe) : expand_quadric(probe);
    slope = dot(gradient, way);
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

 private:
  /// Each sets the value and the gradient, and returns the term of the second order along `way`.
  HWY_INLINE V expand_quadric(const Probe& probe) {
    const Triple pulled = times(probe.form, offset);
    const Triple half = plus(triple(probe.normal), all(1), pulled);
    gradient = plus(half, all(1), pulled);
    value = dot(offset, half);
    return dot(way, times(probe.form, way));
  }

  HWY_INLINE V expand_torus(const Probe& probe) {
    const Unbent x(probe, offset);
    gradient = x.gradient;
    value = x.value;
    const V along = dot(x.ruling, way);
    return (all(probe.curvature) * dot(way, way) - (all(probe.curvature) + x.inward) * along * along) * all(0.5F);
  }
};

/// Each gives the measured w less the surface's.
HWY_INLINE V off_plane(const Probe& probe, const Pixels& pixels) {
  return pixels.w - dot(pixels.ray, triple(probe.slopes));
}

HWY_INLINE V off_curve(const Probe& probe, const Pixels& pixels) {
  const Hit hit(probe, pixels);
  // Near a limb, and beyond it, a ray's residual grows without bound. The far side keeps its own.
  const V grazing = all(probe.grazing);
  const V sum = hit.slope + hit.rate;
  const V share =
      (hit.value + hit.value) / hn::IfThenElse(hit.slope > hn::Neg(grazing), hn::Max(sum, grazing + grazing), sum);
  return pixels.central ? share * pixels.w : share;
}

HWY_INLINE V residual(const Grid& grid, const Probe& probe, int cell, int at) {
  const Pixels pixels(grid, cell, at);
  return probe.flat ? off_plane(probe, pixels) : off_curve(probe, pixels);
}

}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
