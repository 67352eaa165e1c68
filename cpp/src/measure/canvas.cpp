#include "measure/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/linear.hpp"

namespace rangeseg {

Canvas::Canvas(int rows, int columns, double nearest)
    : shown(static_cast<std::size_t>(rows) * columns, -1),
      distances(shown.size(), std::numeric_limits<float>::infinity()),
      rows_(rows),
      columns_(columns),
      nearest_(nearest) {}

void Canvas::offer(int row, int column, double distance, std::size_t index) {
  const std::size_t pixel = static_cast<std::size_t>(row) * columns_ + column;
  if (!(distance >= nearest_ && distance < distances[pixel])) return;
  distances[pixel] = static_cast<float>(distance);
  shown[pixel] = static_cast<std::int32_t>(index);
}

void Canvas::draw_points(std::span<const Vec3> places, int side) {
  for (std::size_t k = 0; k < places.size(); ++k) {
    const double left = places[k][0] - (side - 1) / 2.0;
    const double top = places[k][1] - (side - 1) / 2.0;
    if (!(left >= 0 && top >= 0 && left + side <= columns_ && top + side <= rows_)) continue;
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column)
        offer(static_cast<int>(top) + row, static_cast<int>(left) + column, places[k][2], k);
    }
  }
}

void Canvas::draw_triangles(const Mesh& mesh) {
  for (std::size_t t = 0; t < mesh.size(); ++t) {
    std::array<Vector3, 3> corners;
    std::ranges::transform(mesh.corners(t), corners.begin(), to_vector);
    std::ranges::sort(corners, {}, [](const Vector3& corner) { return corner.y(); });
    const auto& [top, middle, bottom] = corners;
    // The first pixel whose center is at or past a place.
    const auto from = [](double place, int size) {
      return static_cast<int>(std::ceil(place > 0 ? std::min<double>(place - 0.5, size) : 0));
    };
    for (int row = from(top.y(), rows_); row < from(bottom.y(), rows_); ++row) {
      const double y = row + 0.5;
      const auto crossing = [y](const Vector3& a, const Vector3& b) -> Vector3 {
        return a + (y - a.y()) / (b.y() - a.y()) * (b - a);
      };
      Vector3 left = crossing(top, bottom);
      Vector3 right = y < middle.y() ? crossing(top, middle) : crossing(middle, bottom);
      if (left.x() > right.x()) std::swap(left, right);
      const double slope = (right.z() - left.z()) / (right.x() - left.x());
      for (int column = from(left.x(), columns_), end = from(right.x(), columns_); column < end; ++column)
        offer(row, column, left.z() + slope * (column + 0.5 - left.x()), t);
    }
  }
}

}  // namespace rangeseg
