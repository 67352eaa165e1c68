#include "sources/image/grid/reader.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <vector>

#include "base/statistics.hpp"
#include "sources/image/grid/rows.hpp"

namespace rangeseg {
namespace {

/// A few points from all over the image, to find its place and size. More are read while few have a return.
std::vector<Vector3> scout(const Image& image, std::span<const std::uint8_t> mask) {
  constexpr int kFirstLines = 8;
  constexpr std::size_t kEnough = 16;
  std::vector<Vector3> points;
  for (std::int64_t lines = kFirstLines; points.size() < kEnough; lines *= 4) {
    points.clear();
    const int down = static_cast<int>(std::max<std::int64_t>(1, image.rows() / lines));
    const int across = static_cast<int>(std::max<std::int64_t>(1, image.columns() / lines));
    for (int row = down / 2; row < image.rows(); row += down) {
      for (int column = across / 2; column < image.columns(); column += across) {
        if (!mask.empty() && mask[static_cast<std::size_t>(row) * image.columns() + column] == 0) continue;
        if (const Vec3 point = image.point(row, column); !std::isnan(point[0])) points.push_back(to_vector(point));
      }
    }
    if (down == 1 && across == 1) break;
  }
  return points;
}

Placement place(const Image& image, const std::vector<Vector3>& points) {
  const auto typical = [&](auto measure) { return median_of(points, measure).value_or(0); };
  const Viewpoint viewpoint = image.viewpoint();
  Placement placement{.origin = to_vector(viewpoint.origin)};
  if (viewpoint.direction) {
    for (int k = 0; k < 3; ++k) placement.origin[k] = typical([&](const Vector3& p) { return p[k]; });
    const Vector3 up = -to_vector(*viewpoint.direction);
    const Vector3 across = up.z() == 1 ? Vector3::UnitX() : up.unitOrthogonal();
    placement.rotation << across, up.cross(across), up;
  }
  const bool is_depth = std::holds_alternative<DepthLayout>(image.layout());
  const double size = typical([&](const Vector3& p) { return is_depth ? p.z() : (p - placement.origin).norm(); });
  if (std::isnormal(size)) placement.scale = size;
  return placement;
}

/// The power of ten that every z was rounded to; 0 if there is none, or too few values to tell.
double decimal_step(const std::vector<Vector3>& points) {
  constexpr std::ptrdiff_t kFewestValues = 8;
  constexpr double kFloatError = 2e-7;  // Relative: the values may have been floats on the way.
  constexpr double kFinest = 30 * kFloatError;
  std::vector<double> values;
  values.reserve(points.size());
  for (const Vector3& point : points) values.push_back(std::abs(point.z()));
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  if (std::ssize(values) < kFewestValues) return 0;
  // The largest may be a mark for no return, such as 9999, beside which all the others would be 0.
  values.pop_back();
  const double largest = values.back();
  for (int power = static_cast<int>(std::log10(largest)) - 1;; --power) {
    const double step = std::pow(10.0, power);
    if (!(step > kFinest * largest)) return 0;
    const auto is_multiple = [&](double value) {
      return std::abs(std::remainder(value, step)) <= kFloatError * largest;
    };
    // An exact model's faces may stand at round heights, but such steps are not small beside the scene.
    if (std::ranges::all_of(values, is_multiple))
      return step < (largest - values.front()) / (4 * kFewestValues) ? step : 0;
  }
}

/// The rounding error of the image's number type at the origin of a placement, as a working length.
double rounding_at(const Placement& placement, const Image& image) {
  const bool single = std::holds_alternative<std::span<const float>>(image.values());
  const double epsilon = single ? std::numeric_limits<float>::epsilon() : std::numeric_limits<double>::epsilon();
  const bool is_map = std::holds_alternative<HeightLayout>(image.layout());
  return epsilon * (is_map ? std::abs(placement.origin.z()) : placement.origin.norm()) / placement.scale;
}

/// Points keep their own rays, and far from zero a float cannot hold those.
void require_digits(const Image& image, const std::vector<Vector3>& points) {
  if (!std::holds_alternative<PointLayout>(image.layout()) ||
      !std::holds_alternative<std::span<const float>>(image.values()) || points.size() < 2)
    return;
  Eigen::AlignedBox3d box;
  for (const Vector3& point : points) box.extend(point);
  const double spacing = box.diagonal().norm() / std::sqrt(static_cast<double>(image.size()));
  const double rounding = std::numeric_limits<float>::epsilon() * box.center().cwiseAbs().maxCoeff();
  if (spacing > 0 && rounding > spacing) {
    throw std::invalid_argument(
        "These points are float32, and so far from (0, 0, 0) that their rounding is more than their spacing. Export "
        "them as float64, or subtract the site's offset before they are rounded.");
  }
}

template <class T>
void convert(const DepthLayout& depth, const T* values, int step, const Placement& placement, const Row& row) {
  invert_depths(values, step, placement.scale / depth.scale, row.w);
}

template <class T>
void convert(const HeightLayout& /*map*/, const T* values, int step, const Placement& placement, const Row& row) {
  const double base = placement.origin.z();
  const double shrink = 1 / placement.scale;
  for (std::size_t k = 0; k < row.w.size(); ++k) {
    const double z = values[k * step], height = (z - base) * shrink;
    const bool is_height = std::abs(z) < HeightLayout::kNoHeight, is_near = std::abs(height) < kWidestRange;
    row.w[k] = (is_height & is_near) ? static_cast<float>(height) : kNothing;  // && would branch, and not vectorize.
  }
}

template <class T>
void convert(const PointLayout& layout, const T* values, int step, const Placement& placement, const Row& row) {
  using Stored = Eigen::Matrix<T, 3, 1>;
  const bool central = !layout.viewpoint.direction;
  const Matrix<3> to_working = placement.rotation.transpose() / placement.scale;
  const Stored no_return = to_vector(layout.viewpoint.origin).template cast<T>();
  for (std::size_t k = 0; k < row.w.size(); ++k) {
    const Eigen::Map<const Stored> stored(values + 3 * k * step);
    const Vector3 point = to_working * (stored.template cast<double>() - placement.origin);
    const bool returned = point.squaredNorm() < square<double>(kWidestRange) && !(central && stored == no_return);
    row.x[k] = returned ? static_cast<float>(point.x()) : 0;
    row.y[k] = returned ? static_cast<float>(point.y()) : 0;
    (central ? row.z : row.w)[k] = returned ? static_cast<float>(point.z()) : kNothing;
  }
  if (central) points_to_rays(row.x.data(), row.y.data(), row.z.data(), row.w);
}

}  // namespace

Reader::Reader(const Image& image, std::span<const std::uint8_t> mask) : image_(image), mask_(mask) {
  std::vector<Vector3> points = scout(image, mask);
  placement_ = place(image, points);
  std::erase_if(points, [&](const Vector3& point) { return !(placement_.undo(point).norm() < kWidestRange); });
  require_digits(image, points);
  const auto* depth = std::get_if<DepthLayout>(&image.layout());
  const bool counts = std::holds_alternative<std::span<const std::uint16_t>>(image.values());
  quantum_ = (counts ? (depth != nullptr ? depth->scale : 1) : decimal_step(points)) / placement_.scale;
  rounding_ = rounding_at(placement_, image);
  if (!(std::max(quantum_, rounding_) < kWidestRange)) {
    throw std::invalid_argument(
        "Most of these values are rounded to far more than the size of the scene. If a huge value marks no return, "
        "replace it by NaN. Otherwise check the pitch or the origin.");
  }
}

void Reader::read(int row, int step, const Row& to) const {
  const std::size_t first = static_cast<std::size_t>(row) * image_.columns();
  const std::size_t per_pixel = std::holds_alternative<PointLayout>(image_.layout()) ? 3 : 1;
  std::visit(
      [&](const auto& layout, auto values) { convert(layout, &values[first * per_pixel], step, placement_, to); },
      image_.layout(), image_.values());
  if (mask_.empty()) return;
  for (std::size_t k = 0; k < to.w.size(); ++k) to.w[k] = mask_[first + k * step] != 0 ? to.w[k] : kNothing;
}

}  // namespace rangeseg
