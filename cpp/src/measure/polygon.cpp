#include "measure/polygon.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace rangeseg {
namespace {

double cross(const Vector2& a, const Vector2& b) { return a.x() * b.y() - a.y() * b.x(); }

const Vector2& corner(const Polygon& polygon, std::size_t i) { return polygon[i % polygon.size()]; }

double squared_distance(const Vector2& point, const Vector2& start, const Vector2& end) {
  const Vector2 side = end - start;
  const double share = side.squaredNorm() > 0 ? side.dot(point - start) / side.squaredNorm() : 0;
  return (start + std::clamp(share, 0.0, 1.0) * side - point).squaredNorm();
}

}  // namespace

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
  std::ranges::sort(points, {}, [](const Vector2& p) { return std::pair(p.x(), p.y()); });
  Polygon hull;
  for (int half = 0; half < 2; ++half) {  // Andrew's monotone chain: the lower, then the upper
    const std::size_t start = hull.size();
    for (const Vector2& p : points) {
      while (hull.size() >= start + 2 && cross(hull.back() - hull[hull.size() - 2], p - hull.back()) <= 0) {
        hull.pop_back();
      }
      hull.push_back(p);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

Polygon simplified(const Polygon& polygon, double tolerance) {
  if (polygon.empty()) return {};
  // The first corner is always kept, so start from one that is a true corner: the farthest from another.
  const auto farthest =
      std::ranges::max_element(polygon, {}, [&](const Vector2& p) { return (p - polygon[0]).norm(); });
  std::size_t start = farthest - polygon.begin();
  std::vector<std::size_t> ends = {start + polygon.size()};
  Polygon out;
  while (!ends.empty()) {
    double worst = square(tolerance);
    std::size_t split = start;
    for (std::size_t i = start + 1; i < ends.back(); ++i) {
      const double miss = squared_distance(corner(polygon, i), corner(polygon, start), corner(polygon, ends.back()));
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

Vector2 tightest_rectangle(const Polygon& hull) {
  // The best rectangle lies along a side. A curved hull has thousands, of which a few dozen serve as well.
  constexpr double kDetail = 1e-4;
  const Polygon coarse = simplified(hull, kDetail * perimeter(hull));
  Vector2 best = Vector2::Zero();
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < coarse.size(); ++i) {
    const Vector2 way = (corner(coarse, i + 1) - coarse[i]).normalized();
    Eigen::AlignedBox2d box;
    for (const Vector2& p : hull) box.extend(Vector2(way.dot(p), cross(way, p)));
    if (box.volume() < least) std::tie(least, best) = std::pair(box.volume(), Vector2(box.sizes()));
  }
  return best;
}

}  // namespace rangeseg
