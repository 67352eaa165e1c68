#include "measure/polygon.hpp"

#include <algorithm>
#include <utility>

#include "base/numbers.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg {
namespace {

double cross(const Vector2& a, const Vector2& b) { return a.x() * b.y() - a.y() * b.x(); }

const Vector2& corner(const Polygon& polygon, std::size_t i) {
  return polygon[i < polygon.size() ? i : i - polygon.size()];
}

/// Appends the hull's corners between two of them, from the points to the right of that side (Quickhull).
void add_corners(const Vector2& from, const Vector2& to, std::span<Vector2> points, Polygon& hull) {
  const Vector2 side = to - from;
  std::size_t count = 0;
  Vector2 corner = from;
  double farthest = 0;
  // Those to the right go to the front, with no branch to mispredict.
  for (Vector2& point : points) {
    const Vector2 here = point;
    const double right = cross(here - from, side);
    point = points[count];
    points[count] = here;
    // A fused product may leave the side's own end a rounding error to its right.
    const bool is_outside = std::min(right, (here - to).cwiseAbs().sum()) > 0;
    count += static_cast<std::size_t>(is_outside);
    if (right > farthest && is_outside) std::tie(farthest, corner) = std::pair(right, here);
  }
  if (count == 0) return;
  add_corners(from, corner, points.first(count), hull);
  hull.push_back(corner);
  add_corners(corner, to, points.first(count), hull);
}

}  // namespace

std::vector<Vector2> flattened(std::span<const Vector3> places, const Vector3& way) {
  const Matrix<2, 3> flatten = tangents(way).transpose();
  std::vector<Vector2> out(places.size());
  std::ranges::transform(places, out.begin(), [&](const Vector3& place) -> Vector2 { return flatten * place; });
  return out;
}

double signed_area(const Polygon& polygon) {
  double twice = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i) twice += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return twice / 2;
}

double perimeter(const Polygon& polygon) {
  double length = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) length += (corner(polygon, i + 1) - polygon[i]).norm();
  return length;
}

Polygon convex_hull(std::vector<Vector2> points) {
  if (points.size() < 3) return points;
  const auto [left, right] = std::ranges::minmax(points, {}, [](const Vector2& p) { return std::pair(p.x(), p.y()); });
  Polygon hull = {left};
  add_corners(left, right, points, hull);
  hull.push_back(right);
  add_corners(right, left, points, hull);
  return hull;
}

Polygon simplified(const Polygon& polygon, double tolerance) {
  if (polygon.empty()) return {};
  // The first corner is always kept, so start from one that is a true corner: the farthest from another.
  const auto farthest =
      std::ranges::max_element(polygon, {}, [&](const Vector2& p) { return (p - polygon[0]).squaredNorm(); });
  std::size_t start = farthest - polygon.begin();
  std::vector<std::size_t> ends = {start + polygon.size()};
  Polygon out;
  while (!ends.empty()) {
    double worst = square(tolerance);
    std::size_t split = start;
    const Vector2 from = corner(polygon, start);
    const Vector2 side = corner(polygon, ends.back()) - from;
    const Vector2 per_side = side.squaredNorm() > 0 ? Vector2(side / side.squaredNorm()) : side;
    for (std::size_t i = start + 1; i < ends.back(); ++i) {
      const Vector2 offset = corner(polygon, i) - from;
      const double miss = (std::min(std::max(per_side.dot(offset), 0.0), 1.0) * side - offset).squaredNorm();
      if (miss > worst) std::tie(worst, split) = std::pair(miss, i);
    }
    if (split != start) {
      ends.push_back(split);
    } else {
      out.push_back(corner(polygon, start));
      start = ends.back();
      ends.pop_back();
    }
  }
  return out;
}

Polygon widened(const Polygon& polygon, double distance) {
  // The tip of a spike would move without bound.
  constexpr double kSharpest = 0.5;
  const double outward = std::copysign(distance, signed_area(polygon));
  Polygon wider = polygon;
  for (std::size_t k = 0; k < polygon.size(); ++k) {
    const Vector2 in = (polygon[k] - corner(polygon, k + polygon.size() - 1)).normalized();
    const Vector2 out = (corner(polygon, k + 1) - polygon[k]).normalized();
    wider[k] += outward * Vector2(in.y() + out.y(), -in.x() - out.x()) / std::max(1 + in.dot(out), kSharpest);
  }
  return wider;
}

Vector2 tightest_rectangle(const Polygon& hull) {
  // The best rectangle lies along a side. A curved hull has thousands, of which a few dozen serve as well.
  constexpr double kDetail = 1e-4;
  const Polygon coarse = simplified(hull, kDetail * perimeter(hull));
  Vector2 best = Vector2::Zero();
  double least = kInfinity;
  for (std::size_t i = 0; i < coarse.size(); ++i) {
    const Vector2 way = (corner(coarse, i + 1) - coarse[i]).normalized();
    Eigen::AlignedBox2d box;
    for (const Vector2& p : hull) box.extend(Vector2(way.dot(p), cross(way, p)));
    if (box.volume() < least) std::tie(least, best) = std::pair(box.volume(), Vector2(box.sizes()));
  }
  return best;
}

}  // namespace rangeseg
