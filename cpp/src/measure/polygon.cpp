#include "measure/polygon.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "shapes/parameters.hpp"

namespace rangeseg {
namespace {

double cross(const Vector2& a, const Vector2& b) { return a.x() * b.y() - a.y() * b.x(); }

const Vector2& corner(const Polygon& polygon, std::size_t i) {
  return polygon[i < polygon.size() ? i : i - polygon.size()];
}

/// Drops the points that lie within the polygon of the outermost in eight directions (Akl and Toussaint).
void drop_inner(std::vector<Vector2>& points) {
  std::array<Vector2, 8> corners;
  std::array<double, 8> reaches;
  corners.fill(points[0]);
  reaches.fill(-std::numeric_limits<double>::infinity());
  for (const Vector2& p : points) {
    const std::array<double, 4> along = {p.x(), p.x() + p.y(), p.y(), p.y() - p.x()};
    RANGESEG_UNROLL
    for (int k = 0; k < 8; ++k) {
      const double reach = k < 4 ? along[k] : -along[k - 4];
      if (reach > reaches[k]) std::tie(reaches[k], corners[k]) = std::pair(reach, p);
    }
  }
  Eigen::Array<double, 8, 1> x, y, least;
  for (int k = 0; k < 8; ++k) {
    const Vector2 side = corners[(k + 1) % 8] - corners[k];
    x[k] = -side.y();
    y[k] = side.x();
    least[k] = side.isZero(0) ? -1 : cross(side, corners[k]);
  }
  std::erase_if(points, [&](const Vector2& p) { return (x * p.x() + y * p.y() - least).minCoeff() > 0; });
  points.insert(points.end(), corners.begin(), corners.end());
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
  drop_inner(points);
  std::ranges::sort(
      points, [](const Vector2& a, const Vector2& b) { return a.x() < b.x() || (a.x() == b.x() && a.y() < b.y()); });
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
