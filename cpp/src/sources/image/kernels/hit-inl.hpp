// Where the rays of a cell meet a surface. Included once for each SIMD target, hence Highway's toggling guard.
#if defined(RANGESEG_HIT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RANGESEG_HIT_INL
#undef RANGESEG_HIT_INL
#else
#define RANGESEG_HIT_INL
#endif

#include <hwy/cache_control.h>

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

/// What sets the kernels' formulas apart. As a constant, it leaves their loops with no branch.
enum class Form : std::uint8_t { flat, quadric, bent };

/// Calls call<form>() for a probe's form.
template <class Call>
HWY_INLINE auto with_form(const Probe& probe, const Call& call) {
  if (probe.flat) return call.template operator()<Form::flat>();
  return probe.bent ? call.template operator()<Form::bent>() : call.template operator()<Form::quadric>();
}

/// As foot_on(), but in one round: the point less `residual` times `way` lies on the surface.
template <Form kForm>
struct Hit {
  HWY_INLINE Hit(const Probe& probe, const Pixels& pixels) {
    const Triple point = pixels.point();
    way =
        pixels.central ? Triple{hn::Neg(point.x), hn::Neg(point.y), hn::Neg(point.z)} : Triple{all(0), all(0), all(1)};
    offset = minus(point, triple(probe.point));
    if constexpr (kForm == Form::flat) {
      gradient = triple(probe.normal);
      value = dot(offset, gradient);
      slope = dot(gradient, way);
      rate = hn::Abs(slope);
      discriminant = slope * slope;
    } else {
      const V bend = kForm == Form::bent ? expand_torus(probe) : expand_quadric(probe, pixels.central);
      discriminant = hn::Max(hn::NegMulAdd(all(4) * value, bend, slope * slope), all(0));
      rate = hn::Sqrt(discriminant);
    }
    residual = (value + value) / (slope + rate);
  }

  Triple way;
  /// From the probe's point.
  Triple offset;
  Triple gradient;
  V value;
  V slope;
  V discriminant;
  V rate;
  V residual;

 private:
  /// Each sets the value, the gradient and the slope, and returns the term of the second order along `way`.
  HWY_INLINE V expand_quadric(const Probe& probe, bool central) {
    gradient = plus(triple(probe.normal), all(2), times(probe.form, offset));
    // From an origin, `way` is that of the probe's point less the offset. So three products give all the rest.
    const V curved = form_at(probe.form, offset);
    const V mixed = dot(offset, triple(probe.pulled_way));
    value = dot(offset, triple(probe.normal)) + curved;
    slope = all(probe.slope) + (central ? mixed - value - curved : mixed);
    return central ? all(probe.way_bend) - mixed + curved : all(probe.way_bend);
  }

  HWY_INLINE V expand_torus(const Probe& probe) {
    const Unbent x(probe, offset);
    gradient = x.gradient;
    value = x.value;
    slope = dot(gradient, way);
    const V along = dot(x.ruling, way);
    return (all(probe.curvature) * dot(way, way) - (all(probe.curvature) + x.inward) * along * along) * all(0.5F);
  }
};

/// The measured w less the surface's, in the cells of up to kLanes items.
///
/// On a curved surface that is a long chain of dependent steps. Taken in two loops, the processor overlaps the cells.
template <Form kForm, class Item>
HWY_INLINE void find_residuals(const Grid& grid, const Probe& probe, std::span<const Item> items,
                               Residuals* residuals) {
  const std::size_t count = items.size();
  Residuals slopes[kLanes], discriminants[kLanes];
  for (std::size_t k = 0; k < count; ++k) {
    RANGESEG_UNROLL
    for (int at = 0; at < kVectors; ++at) {
      const Pixels pixels(grid, items[k].cell, at * kLanes);
      if constexpr (kForm == Form::flat) {
        residuals[k][at] = pixels.w - dot(pixels.ray, triple(probe.slopes));
      } else {
        const Hit<kForm> hit(probe, pixels);
        residuals[k][at] = (hit.value + hit.value) * (pixels.central ? pixels.w : all(1));
        slopes[k][at] = hit.slope;
        discriminants[k][at] = hit.discriminant;
      }
    }
  }
  for (std::size_t k = 0; kForm != Form::flat && k < count; ++k) {
    RANGESEG_UNROLL
    for (int at = 0; at < kVectors; ++at) {
      // Near a limb, and beyond it, a ray's residual grows without bound. The far side keeps its own.
      const V grazing = all(probe.grazing);
      const V sum = slopes[k][at] + hn::Sqrt(discriminants[k][at]);
      residuals[k][at] /= hn::IfThenElse(slopes[k][at] > hn::Neg(grazing), hn::Max(sum, grazing + grazing), sum);
    }
  }
}

/// Calls use(some, residuals) for up to kLanes of the items at a time. Each item has a `cell`.
template <class Item, class Use>
HWY_INLINE void with_residuals(const Grid& grid, const Probe& shared_probe, std::span<Item> items, const Use& use) {
  const Probe probe = shared_probe;
  Residuals residuals[kLanes];
  for (std::size_t first = 0; first < items.size(); first += kLanes) {
    const std::span<Item> some = items.subspan(first, std::min<std::size_t>(kLanes, items.size() - first));
    for (std::size_t next = first + kLanes; next < std::min<std::size_t>(first + 2 * kLanes, items.size()); ++next)
      hwy::Prefetch(&grid.w[items[next].cell]);
    with_form(probe, [&]<Form kForm>()
                         HWY_ATTR { find_residuals<kForm, std::remove_const_t<Item>>(grid, probe, some, residuals); });
    use(some, residuals);
  }
}

}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
