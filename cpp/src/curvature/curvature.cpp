#include "rangeseg/curvature.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <stdexcept>

#include "base/threads.hpp"
#include "curvature/grid.hpp"
#include "rangeseg/sampler.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "curvature/curvature.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "curvature/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

constexpr float kNeighbourWeight = 0.05F;  // the least for an adjacent pixel, however small the radius
constexpr float kSingular = 1e-4F;         // of the determinant over the diagonal's product; 0.01 for a one-sided fit
constexpr float kLeastSpread = 0.15F;      // of a fit's pixels, in radii; 0.45 in the open and 0.24 at a rim

/// The normal equations of a weighted parabola in t.
struct Parabola {
  std::array<V, 5> m;

  /// Returns the weight times 1, t and t^2.
  HWY_INLINE V3 add(V weight, V t) {
    const V3 powers = {weight, weight * t, weight * t * t};
    const V square = t * t;
    m = {m[0] + powers[0], m[1] + powers[1], m[2] + powers[2], hn::MulAdd(powers[1], square, m[3]),
         hn::MulAdd(powers[2], square, m[4])};
    return powers;
  }

  /// The inverse of the matrix, by rows. NaN where it is singular.
  [[nodiscard]] HWY_INLINE std::array<V3, 3> inverse() const {
    const V3 a = {m[0], m[1], m[2]}, b = {m[1], m[2], m[3]}, c = {m[2], m[3], m[4]};
    const V determinant = dot(a, cross(b, c));
    const V factor = or_nan(determinant > all(kSingular) * m[0] * m[2] * m[4], all(1) / determinant);
    return {scaled(cross(b, c), factor), scaled(cross(c, a), factor), scaled(cross(a, b), factor)};
  }

  [[nodiscard]] HWY_INLINE V variance() const { return (m[2] - m[1] * m[1] / m[0]) / m[0]; }
};

/// The fits along one row, for a vector of columns.
struct alignas(sizeof(V)) RowFit {
  V3 point;
  /// The fitted point, less `point`, and its derivatives. Zero where the fit failed.
  V3 shift, ru, ruu;
  /// How much the fit counts in its column: a short run of pixels says little.
  V trust;
  /// Of the pixels' t.
  V variance;
  V inverse_square_radius;
  /// 1 where the pixel is joined to the one below.
  V down;
};

HWY_INLINE V3 point_at(const LinkedGrid& grid, std::ptrdiff_t i) {
  return {hn::LoadU(D(), &grid.xyz[0][i]), hn::LoadU(D(), &grid.xyz[1][i]), hn::LoadU(D(), &grid.xyz[2][i])};
}

HWY_INLINE M linked(const LinkedGrid& grid, std::ptrdiff_t i, std::uint8_t bit) {
  const hn::RebindToSigned<D> integers;
  const auto links = hn::PromoteTo(integers, hn::LoadU(hn::Rebind<std::uint8_t, D>(), &grid.links[i]));
  return hn::RebindMask(D(), hn::TestBit(links, hn::Set(integers, bit)));
}

HWY_INLINE V weight_at(const V3& offset, V inverse_square_radius, int steps) {
  const V weight = hn::NegMulAdd(dot(offset, offset), inverse_square_radius, all(1));
  return steps == 1 ? hn::Max(weight, all(kNeighbourWeight)) : weight;
}

/// `dt` is the step of t from one pixel to the next.
HWY_INLINE void fit_row(const LinkedGrid& grid, std::ptrdiff_t i, V radius, float dt, RowFit& out) {
  const V3 point = point_at(grid, i);
  const V inverse_square_radius = all(1) / (radius * radius);
  Parabola parabola = {{all(1), zero(), zero(), zero(), zero()}};
  std::array<V3, 3> sums = {zeros(), zeros(), zeros()};
  for (const std::ptrdiff_t side : {-1, 1}) {
    M alive = hn::Not(hn::IsNaN(point[0]));
    for (int steps = 1; !hn::AllFalse(D(), alive); ++steps) {
      const std::ptrdiff_t j = i + side * steps;
      const V3 offset = minus(point_at(grid, j), point);
      const V weight = weight_at(offset, inverse_square_radius, steps);
      alive = hn::And(alive, hn::And(weight > zero(), linked(grid, side > 0 ? j - 1 : j, CurvatureSampler::kRight)));
      const V3 powers = parabola.add(hn::IfThenElseZero(alive, weight), all(static_cast<float>(j - i) * dt));
      const V3 kept = or_zeros(alive, offset);
      sums = {mul_add(kept, powers[0], sums[0]), mul_add(kept, powers[1], sums[1]), mul_add(kept, powers[2], sums[2])};
    }
  }
  const auto inverse = parabola.inverse();
  const M fitted = inverse[2][2] > zero();
  out.point = point;
  out.shift = or_zeros(fitted, combine(sums, inverse[0]));
  out.ru = or_zeros(fitted, combine(sums, inverse[1]));
  out.ruu = or_zeros(fitted, scaled(combine(sums, inverse[2]), all(2)));
  out.trust = hn::IfThenElseZero(fitted, all(1) / hn::Sqrt(inverse[2][2]));
  out.variance = parabola.variance();
  out.inverse_square_radius = inverse_square_radius;
  out.down = hn::IfThenElseZero(linked(grid, i, CurvatureSampler::kDown), all(1));
}

struct Derivatives {
  V3 ru, rv, ruu, ruv, rvv;
};

/// Fits a parabola to the rows' points, a line to their ru and a constant to their ruu.
HWY_INLINE Derivatives fit_column(const RowFit* here, float dt) {
  Parabola parabola = {{here->trust, zero(), zero(), zero(), zero()}};
  std::array<V3, 3> r = {scaled(here->shift, here->trust), zeros(), zeros()};
  V3 ru = scaled(here->ru, here->trust), ru_t = zeros(), ruu = scaled(here->ruu, here->trust);
  for (const std::ptrdiff_t side : {-1, 1}) {
    M alive = here->trust > zero();
    for (int steps = 1; !hn::AllFalse(D(), alive); ++steps) {
      const RowFit* row = here + side * steps;
      const V3 offset = minus(row->point, here->point);
      const V weight = weight_at(offset, here->inverse_square_radius, steps);
      alive = hn::And(alive, hn::And(weight > zero(), (side > 0 ? row - 1 : row)->down > zero()));
      const V t = all(static_cast<float>(side * steps) * dt);
      const V3 powers = parabola.add(hn::IfThenElseZero(alive, weight * row->trust), t);
      const V3 kept = or_zeros(alive, plus(offset, row->shift));
      r = {mul_add(kept, powers[0], r[0]), mul_add(kept, powers[1], r[1]), mul_add(kept, powers[2], r[2])};
      ru = mul_add(row->ru, powers[0], ru);
      ru_t = mul_add(row->ru, powers[1], ru_t);
      ruu = mul_add(row->ruu, powers[0], ruu);
    }
  }
  const auto inverse = parabola.inverse();
  const V per_weight = all(1) / parabola.m[0], mean = parabola.m[1] * per_weight, variance = parabola.variance();
  Derivatives out;
  out.ruv = scaled(mul_add(ru, hn::Neg(mean), ru_t), per_weight / variance);
  out.ru = mul_add(out.ruv, hn::Neg(mean), scaled(ru, per_weight));
  out.ruu = scaled(ruu, per_weight);
  out.rv = combine(r, inverse[1]);
  out.rvv = scaled(combine(r, inverse[2]), all(2));
  const V spread = hn::Min(here->variance * dot(out.ru, out.ru), variance * dot(out.rv, out.rv));
  out.ru[0] = or_nan(spread * here->inverse_square_radius > all(kLeastSpread * kLeastSpread), out.ru[0]);
  return out;
}

/// The roots k1 >= k2 of det(D - k G) = 0 for the fundamental forms G and D, and sqrt(det G).
HWY_INLINE V3 principal(const Derivatives& r, const V3& ray) {
  const V3 normal = cross(r.ru, r.rv);
  const V e = dot(r.ru, r.ru), area = hn::Sqrt(dot(normal, normal));
  const V3 away = scaled(normal, hn::CopySign(all(1) / area, dot(normal, ray)));
  const V l = dot(r.ruu, away), m = dot(r.ruv, away), n = dot(r.rvv, away);
  // D in an orthonormal basis, where the roots need no difference of nearly equal squares.
  const V shear = dot(r.ru, r.rv) / e;
  const V along = l / e, twist = (m - shear * l) / area;
  const V across = (n - shear * (m + m - shear * l)) * e / (area * area);
  const V mean = all(0.5F) * (along + across), gap = all(0.5F) * (along - across);
  const V half_difference = hn::Sqrt(gap * gap + twist * twist);
  return {mean + half_difference, mean - half_difference, area};
}

/// Fills columns [begin, end) of the map, one vector wide at a time so that the rows' fits stay in the cache.
void fit_columns(const LinkedGrid& grid, float radius, bool zoomed, int begin, int end, CurvatureMap& map) {
  const float dt = 1 / std::clamp<float>(radius, 1, static_cast<float>(std::max(grid.rows, grid.columns)));
  const auto unit = static_cast<float>(grid.unit);
  const V3 axis = {all(grid.axis[0]), all(grid.axis[1]), all(grid.axis[2])};
  const auto lanes = static_cast<int>(hn::Lanes(D()));
  const std::unique_ptr<RowFit[]> fits(new RowFit[grid.rows + 2]);  // NOLINT(modernize-*): left uninitialised
  for (int column = begin; column < end; column += lanes) {
    for (int row = -1; row <= grid.rows; ++row) {
      const std::ptrdiff_t i = grid.index(row, column);
      const V zoom = hn::MulAdd(hn::LoadU(D(), &grid.depth[i]), all(zoomed ? grid.per_range : 0), all(1));
      fit_row(grid, i, all(radius) * zoom, dt, fits[row + 1]);
    }
    const auto count = static_cast<std::size_t>(std::min(lanes, end - column));
    for (int row = 0; row < grid.rows; ++row) {
      const RowFit* here = &fits[row + 1];
      const auto [k1, k2, area] = principal(fit_column(here, dt), mul_add(here->point, all(grid.per_range), axis));
      const std::size_t pixel = static_cast<std::size_t>(row) * grid.columns + column;
      hn::StoreN(k1 / all(unit), D(), &map.k1[pixel], count);
      hn::StoreN(k2 / all(unit), D(), &map.k2[pixel], count);
      hn::StoreN(area * all(dt * dt) * all(unit * unit), D(), &map.area[pixel], count);
    }
  }
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {
namespace {

HWY_EXPORT(fit_columns);

constexpr int kColumnsPerTask = 4 * LinkedGrid::kLanes;
// White noise s gives a curvature the standard deviation kParabolaGain s / radius^3, all in pitches.
constexpr double kParabolaGain = 6.5;
constexpr double kAllowedDeviation = 5e-4;  // 2.5% of the curvature of a ball 100 pixels across
constexpr double kLeastRadius = 2.5;        // in the coarser pitch: three pixels on one side, for a fit at a rim

double scale_for_noise(const LinkedGrid& grid) {
  const double radius = grid.unit * std::cbrt(kParabolaGain * grid.gauge.noise / grid.unit / kAllowedDeviation);
  return std::max(radius, kLeastRadius * std::ranges::max(grid.gauge.pitch));
}

}  // namespace

CurvatureMap curvature(const Image& image, const CurvatureOptions& options) {
  if (options.scale && !(std::isnormal(*options.scale) && *options.scale > 0)) {
    throw std::invalid_argument("scale must be a positive length: the radius of the neighbourhood to fit.");
  }
  const LinkedGrid grid(image, options.mask, options.threads);
  CurvatureMap map;
  map.k1.resize(image.size());
  map.k2.resize(image.size());
  map.area.resize(image.size());
  map.scale = options.scale.value_or(scale_for_noise(grid));
  const auto radius = static_cast<float>(map.scale / grid.unit);
  parallel_chunks(options.threads, grid.columns, kColumnsPerTask, [&](int begin, int end) {
    HWY_DYNAMIC_DISPATCH(fit_columns)(grid, radius, !options.scale, begin, end, map);
  });
  for (const auto& [row, column] : grid.filled) {
    const std::size_t pixel = static_cast<std::size_t>(row) * grid.columns + column;
    map.k1[pixel] = map.k2[pixel] = map.area[pixel] = std::numeric_limits<float>::quiet_NaN();
  }
  return map;
}

}  // namespace rangeseg
#endif
