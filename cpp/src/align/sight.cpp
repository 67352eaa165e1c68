#include "align/sight.hpp"

#include <algorithm>

#include "base/statistics.hpp"

namespace rangeseg::align {
namespace {

constexpr std::size_t kProbedRays = 4000;
/// In steps between rays. A square of this side holds a ray however the grid is turned.
constexpr float kCellSide = 1.42F;
/// Likewise for rays in no order, of which a cell then holds four on average.
constexpr float kLooseCellSide = 2;
constexpr float kMostCellsASide = 2000;
constexpr float kNoDepth = std::numeric_limits<float>::infinity();

/// Odd, so that the probes do not line up in a few columns.
std::size_t probe_step(std::size_t size) { return size / kProbedRays | 1; }

/// The projection tears opposite its axis. So take the mean ray or, for a panorama, the axis that the rays avoid.
Vector3f axis_of(std::span<const Vector3f> points, const Eye& eye) {
  if (eye.direction) return *eye.direction;
  constexpr float kPanorama = 0.5F;  // The length of the mean ray of a half sphere.
  Vector3f sum = Vector3f::Zero();
  Matrix3f spread = Matrix3f::Zero();
  for (std::size_t k = 0; k < points.size(); k += probe_step(points.size())) {
    if (std::isnan(points[k].x())) continue;
    const Vector3f ray = -eye.from(points[k]);
    sum += ray;
    spread += ray * ray.transpose();
  }
  if (!(spread.trace() > 0)) return Vector3f::UnitZ();
  if (sum.norm() > kPanorama * spread.trace()) return sum.normalized();
  const Vector3f axis = principal_axes(spread.cast<double>()).second.col(0).cast<float>();
  return axis.dot(sum) < 0 ? Vector3f(-axis) : axis;
}

/// The usual step between the rays of pixels that are so far apart.
float step_between(std::span<const Vector3f> seen, std::size_t apart) {
  std::vector<float> steps = {0};
  for (std::size_t k = apart; k < seen.size(); k += probe_step(seen.size()))
    if (const float step = (seen[k] - seen[k - apart]).head<2>().norm(); std::isfinite(step)) steps.push_back(step);
  return quantile<float>(steps, 0.5);
}

}  // namespace

Sight::Sight(std::span<const Vector3f> points, int columns, const Eye& eye)
    : eye_(eye), frame_(frame_about(axis_of(points, eye))) {
  std::vector<Vector3f> seen(points.size());
  std::ranges::transform(points, seen.begin(), [&](const Vector3f& point) { return project(point); });
  Eigen::AlignedBox2f box;
  for (const Vector3f& ray : seen)
    if (std::isfinite(ray.sum())) box.extend(ray.head<2>());
  if (box.isEmpty()) return;

  float side = box.sizes().maxCoeff() / kMostCellsASide;
  side = std::max(side, columns > 0 ? kCellSide * std::max(step_between(seen, 1), step_between(seen, columns))
                                    : kLooseCellSide * std::sqrt(box.volume() / static_cast<float>(seen.size())));
  if (!std::isnormal(side)) return;

  // A rim of empty cells spares the window its bounds checks.
  per_length_ = 1 / side;
  corner_ = box.min() - Eigen::Vector2f::Constant(1.5F * side);
  columns_ = static_cast<int>(box.sizes().x() * per_length_) + 4;
  rows_ = static_cast<int>(box.sizes().y() * per_length_) + 4;
  std::vector<float> own(static_cast<std::size_t>(rows_) * columns_, kNoDepth);
  for (const Vector3f& ray : seen) {
    if (!std::isfinite(ray.sum())) continue;
    const Eigen::Vector2f cell = (ray.head<2>() - corner_) * per_length_;
    float& range = own[std::min(static_cast<int>(cell.y()), rows_ - 1) * columns_ +
                       std::min(static_cast<int>(cell.x()), columns_ - 1)];
    range = std::min(range, ray.z());
  }
  nearest_.assign(own.size(), std::numeric_limits<float>::quiet_NaN());
  const auto across = [&](int k) { return std::min({own[k], own[k - 1], own[k + 1]}); };
  for (int k = columns_ + 1; k < std::ssize(own) - columns_ - 1; ++k) {
    const float least = std::min({across(k), across(k - columns_), across(k + columns_)});
    nearest_[k] = own[k] < kNoDepth ? least : nearest_[k];
  }
}

}  // namespace rangeseg::align
