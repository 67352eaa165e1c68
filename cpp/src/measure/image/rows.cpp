#include "measure/image/rows.hpp"

#include <cmath>
#include <limits>

#include "base/numbers.hpp"
#include "base/threads.hpp"
#include "shapes/parameters.hpp"
#include "shapes/terms.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "measure/image/rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "measure/image/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

template <class T>
HWY_INLINE Reals widened(const T* values, int left) {
  const hn::Rebind<T, Doubles> stored;
  const auto loaded = left >= kReals ? hn::LoadU(stored, values) : hn::LoadN(stored, values, left);
  if constexpr (std::is_same_v<T, double>) {
    return loaded;
  } else if constexpr (std::is_same_v<T, float>) {
    return hn::PromoteTo(Doubles(), loaded);
  } else {
    return hn::PromoteTo(Doubles(), hn::PromoteTo(hn::Rebind<std::int32_t, Doubles>(), loaded));
  }
}

template <class T>
HWY_INLINE void read_values(const T* values, const Image& image, const PointReader::Rays* rays, int row, int column,
                            int count, Columns out) {
  const std::size_t first = static_cast<std::size_t>(row) * image.columns() + column;
  if (const auto* depth = std::get_if<DepthLayout>(&image.layout())) {
    const double* x = &rays->x[rays->is_per_pixel ? first : column];
    const double* y = &rays->y[rays->is_per_pixel ? first : row];
    const Reals scale = real(depth->scale);
    for (int k = 0; k < count; k += kReals) {
      const Reals value = widened(values + first + k, count - k);
      const auto is_return = hn::And(value > real(0), value < real(std::numeric_limits<T>::max()));
      const Reals z = hn::IfThenElse(is_return, value * scale, real(kNaN));
      store({load(x + k) * z, (rays->is_per_pixel ? load(y + k) : real(*y)) * z, z}, out, k);
    }
  } else if (const auto* map = std::get_if<HeightLayout>(&image.layout())) {
    const Reals y = real(map->corner[1] + row * map->pitch[1]);
    for (int k = 0; k < count; k += kReals) {
      const Reals z = widened(values + first + k, count - k);
      const Reals missing = hn::IfThenZeroElse(hn::Abs(z) < real(HeightLayout::kNoHeight), real(kNaN));
      const Reals x = real(map->corner[0]) + hn::Iota(Doubles(), column + k) * real(map->pitch[0]);
      store({x + missing, y + missing, z + missing}, out, k);
    }
  } else if constexpr (std::is_floating_point_v<T>) {
    const Viewpoint& view = std::get<PointLayout>(image.layout()).viewpoint;
    const auto origin = [&](int axis) {
      return view.direction ? static_cast<T>(kNaN) : static_cast<T>(view.origin[axis]);
    };
    const std::array<T, 3> none = {origin(0), origin(1), origin(2)};
    const T* xyz = values + 3 * first;
    for (int k = 0; k < count; ++k) {
      const T x = xyz[3 * k], y = xyz[3 * k + 1], z = xyz[3 * k + 2];
      const double missing = x == none[0] && y == none[1] && z == none[2] ? kNaN : 0 * x + 0 * y + 0 * z;
      out.x[k] = x + missing;
      out.y[k] = y + missing;
      out.z[k] = z + missing;
    }
  }
}

void read_row(const Image& image, const PointReader::Rays* rays, int row, int column, int count, Columns out) {
  if (const auto* counts = std::get_if<0>(&image.values()))
    read_values(counts->data(), image, rays, row, column, count, out);
  if (const auto* floats = std::get_if<1>(&image.values()))
    read_values(floats->data(), image, rays, row, column, count, out);
  if (const auto* doubles = std::get_if<2>(&image.values()))
    read_values(doubles->data(), image, rays, row, column, count, out);
}

/// drop(x, height, normal) takes points from the shape's anchor. A height that it leaves NaN is the Projector's to
/// find.
template <class Drop>
HWY_INLINE void drop_all(const HeightGauge& gauge, PointBuffer& buffer, int first, int count, const Drop& drop) {
  const Columns points = buffer.points().from(first);
  const Columns normals = buffer.normals().from(first);
  double* heights = buffer.heights() + first;
  const Vectors origin = vectors(gauge.projector().origin());
  for (int k = 0; k < count; k += kReals) {
    const Vectors x = load(points, k) - origin;
    Reals height;
    Vectors normal;
    drop(x, height, normal);
    hn::StoreU(height, Doubles(), heights + k);
    store(normal, normals, k);
    if (hn::AllFalse(Doubles(), hn::AndNot(hn::IsNaN(x.x), hn::IsNaN(height + normal.x)))) continue;
    for (int lane = k; lane < std::min(k + kReals, count); ++lane) {
      if (!std::isnan(heights[lane] + normals.x[lane]) || std::isnan(points.x[lane])) continue;
      const Projection foot = gauge.projector().foot(points[lane] - gauge.projector().origin());
      heights[lane] = foot.distance;
      std::tie(normals.x[lane], normals.y[lane], normals.z[lane]) =
          std::tuple(foot.normal.x(), foot.normal.y(), foot.normal.z());
    }
  }
}

/// profile(rho, z, outward, upward) returns the height, and may set the normal's parts. A sphere's axis is zero.
template <class Profile>
HWY_INLINE void drop_about(const HeightGauge& gauge, PointBuffer& buffer, int first, int count, const Vec3& way,
                           bool convex, const Profile& profile) {
  const Vectors axis = vectors(to_vector(way));
  const Reals sign = real(convex ? 1 : -1);
  drop_all(gauge, buffer, first, count, [&](const Vectors& x, Reals& height, Vectors& normal) HWY_ATTR {
    const Reals z = dot(x, axis);
    const Vectors out = x - axis * z;
    const Reals rho = hn::Sqrt(dot(out, out));
    Reals outward = real(1);
    Reals upward = real(0);
    height = sign * profile(rho, z, outward, upward);
    normal = out * (sign * outward / rho) + axis * (sign * upward);
  });
}

/// Newton's method on Lagrange's multiplier, as for one point, where it converges at once.
HWY_INLINE void drop_on_quadric(const HeightGauge& gauge, const Vectors& point, Reals& height, Vectors& normal) {
  constexpr int kSteps = 4;
  constexpr double kConverged = 1e-6;  // The next step would be the square of this share.
  const Vectors axes[3] = {vectors(gauge.axes.col(0)), vectors(gauge.axes.col(1)), vectors(gauge.axes.col(2))};
  const Vectors bends = vectors(gauge.bends);
  const Vectors x = {dot(axes[0], point), dot(axes[1], point), dot(axes[2], point)};
  const Vectors gradient = times(bends, x) * real(2) + vectors(gauge.slope);
  const Reals value = dot(x, times(bends, x) + vectors(gauge.slope));
  Reals t = value / dot(gradient, gradient);
  Reals change = t;
  Vectors give = {};
  Vectors way = {};
  for (int step = 0; step <= kSteps; ++step) {
    const Vectors held = bends * (t + t) + Vectors{real(1), real(1), real(1)};
    give = Vectors{held.y * held.z, held.x * held.z, held.x * held.y} * (real(1) / (held.x * held.y * held.z));
    way = times(gradient, give);
    if (step == kSteps) break;
    change = (value - t * dot(way, gradient - times(bends, way) * t)) / dot(times(way, give), way);
    t += change;
  }
  const Reals length = hn::Sqrt(dot(way, way));
  const auto is_sure =
      hn::And(hn::Abs(change) <= real(kConverged) * hn::Abs(t), hn::Min(give.x, hn::Min(give.y, give.z)) > real(0));
  height = hn::IfThenElse(is_sure, t * length, real(kNaN));
  normal = (axes[0] * way.x + axes[1] * way.y + axes[2] * way.z) * (real(1) / length);
}

void measure_row(const HeightGauge& gauge, PointBuffer& buffer, int first, int count) {
  if (const auto* plane = std::get_if<Plane>(&gauge.shape)) {
    const Vectors center = vectors(to_vector(plane->center));
    const Vectors normal = vectors(to_vector(plane->normal));
    const Columns points = buffer.points();
    double* heights = buffer.heights();
    for (int k = first; k < first + count; k += kReals)
      hn::StoreU(dot(load(points, k) - center, normal), Doubles(), heights + k);
  } else if (const auto* sphere = std::get_if<Sphere>(&gauge.shape)) {
    drop_about(gauge, buffer, first, count, {}, sphere->convex,
               [&](Reals rho, Reals, Reals&, Reals&) HWY_ATTR { return rho - real(sphere->radius); });
  } else if (const auto* cylinder = std::get_if<Cylinder>(&gauge.shape)) {
    drop_about(gauge, buffer, first, count, cylinder->axis, cylinder->convex,
               [&](Reals rho, Reals, Reals&, Reals&) HWY_ATTR { return rho - real(cylinder->radius); });
  } else if (const auto* cone = std::get_if<Cone>(&gauge.shape)) {
    const Reals cos = real(std::cos(cone->half_angle));
    const Reals sin = real(std::sin(cone->half_angle));
    drop_about(gauge, buffer, first, count, cone->axis, cone->convex,
               [&](Reals rho, Reals z, Reals& outward, Reals& upward) HWY_ATTR {
                 outward = cos;
                 upward = hn::Neg(sin);
                 return hn::IfThenElse(cos * z + sin * rho > real(0), cos * rho - sin * z, real(kNaN));
               });
  } else if (const auto* torus = std::get_if<Torus>(&gauge.shape)) {
    const Reals major = real(torus->major_radius);
    const Reals minor = real(torus->minor_radius);
    drop_about(gauge, buffer, first, count, torus->axis, torus->convex,
               [&](Reals rho, Reals z, Reals& outward, Reals& upward) HWY_ATTR {
                 const Reals from_ring = hn::Sqrt((rho - major) * (rho - major) + z * z);
                 outward = (rho - major) / from_ring;
                 upward = z / from_ring;
                 return hn::IfThenElse(major + minor * outward >= real(0), from_ring - minor, real(kNaN));
               });
  } else {
    drop_all(gauge, buffer, first, count, [&](const Vectors& x, Reals& height, Vectors& normal) HWY_ATTR {
      drop_on_quadric(gauge, x, height, normal);
    });
  }
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {
namespace {

std::shared_ptr<const PointReader::Rays> rays_of(const Camera& camera, int rows, int columns) {
  auto rays = std::make_shared<PointReader::Rays>(PointReader::Rays{camera, rows, columns, is_distorted(camera)});
  const std::size_t size = static_cast<std::size_t>(rows) * columns;
  rays->x.resize((rays->is_per_pixel ? size : columns) + kOverrun);
  rays->y.resize((rays->is_per_pixel ? size : rows) + kOverrun);
  if (!rays->is_per_pixel) {
    for (int column = 0; column < columns; ++column) rays->x[column] = (column - camera.cx) / camera.fx;
    for (int row = 0; row < rows; ++row) rays->y[row] = (row - camera.cy) / camera.fy;
    return rays;
  }
  parallel_for(0, rows, [&](int row) {
    for (int column = 0; column < columns; ++column) {
      const std::size_t k = static_cast<std::size_t>(row) * columns + column;
      const auto [x, y] = ray(camera, column, row);
      rays->x[k] = x;
      rays->y[k] = y;
    }
  });
  return rays;
}

}  // namespace

HWY_EXPORT(read_row);
HWY_EXPORT(measure_row);

PointReader::PointReader(const Image& image) : image_(image) {
  // Undoing a lens's distortion costs more than all the measures, so each thread keeps the rays of its last camera.
  constexpr std::size_t kMostKept = 4'000'000;  // pixels
  thread_local std::shared_ptr<const Rays> last;
  const auto* depth = std::get_if<DepthLayout>(&image.layout());
  if (depth == nullptr) return;
  const bool is_known =
      last && last->camera == depth->camera && last->rows == image.rows() && last->columns == image.columns();
  rays_ = is_known ? last : rays_of(depth->camera, image.rows(), image.columns());
  if (image.size() <= kMostKept) last = rays_;
}

void PointReader::read(int row, int column, int count, Columns points) const {
  HWY_DYNAMIC_DISPATCH(read_row)(image_, rays_.get(), row, column, count, points);
}

HeightGauge::HeightGauge(const Shape& shape) : shape(shape), projector_(shape) {
  if (const auto* quadric = std::get_if<Quadric>(&shape)) {
    std::tie(bends, axes) = principal_axes(form_of(quadric->form));
    slope = axes.transpose() * to_vector(quadric->normal);
  }
}

void HeightGauge::measure(PointBuffer& buffer, int first, int count) const {
  HWY_DYNAMIC_DISPATCH(measure_row)(*this, buffer, first, count);
}

}  // namespace rangeseg
#endif
