#include "rangeseg/cloud.hpp"

#include <stdexcept>
#include <string>

#include "inputs/viewpoint.hpp"

namespace rangeseg {
namespace {

std::size_t size_of(const Coordinates& values) {
  return std::visit([](auto span) { return span.size(); }, values);
}

Vec3 vector_at(const Coordinates& values, std::size_t index) {
  return std::visit([&](auto span) { return Vec3{span[3 * index], span[3 * index + 1], span[3 * index + 2]}; }, values);
}

/// Compared as the points are stored: an origin need not be a float.
bool is_at(const Coordinates& points, std::size_t index, const Vec3& origin) {
  return std::visit(
      [&](auto span) {
        const auto same = [&](int k) {
          return span[3 * index + k] == static_cast<typename decltype(span)::value_type>(origin[k]);
        };
        return same(0) && same(1) && same(2);
      },
      points);
}

}  // namespace

Cloud::Cloud(Coordinates points, const Sides& sides) : points_(points), sides_(sides), size_(size_of(points) / 3) {
  if (size_ > kMaxPoints) {
    throw std::invalid_argument("A cloud may have at most " + std::to_string(kMaxPoints) + " points.");
  }
  if (size_of(points) % 3 != 0) throw std::invalid_argument("points need three values each: x, y and z.");
  if (has_normals() && size_of(sides.normals) != 3 * size_) {
    throw std::invalid_argument("normals need three values for each point.");
  }
  if (has_origins() && size_of(sides.origins) != 3 * size_) {
    throw std::invalid_argument("origins need three values for each point.");
  }
  if (has_origins() && sides.viewpoint) throw std::invalid_argument("Give origins or one viewpoint, not both.");
  if (sides.viewpoint) sides_.viewpoint = checked(*sides.viewpoint);
}

bool Cloud::has_normals() const { return size_of(sides_.normals) != 0; }
bool Cloud::has_origins() const { return size_of(sides_.origins) != 0; }

Vec3 Cloud::point(std::size_t index) const {
  const Vec3 point = vector_at(points_, index);
  const std::optional<Viewpoint>& view = sides_.viewpoint;
  const bool is_at_sensor = view ? !view->direction && is_at(points_, index, view->origin)
                                 : has_origins() && is_at(points_, index, vector_at(sides_.origins, index));
  return is_finite(point) && !is_at_sensor ? point : kNoReturn;
}

Vec3 Cloud::normal(std::size_t index) const {
  const Vec3 normal = has_normals() ? vector_at(sides_.normals, index) : Vec3{};
  return is_finite(normal) ? normal : Vec3{};
}

Vec3 Cloud::toward_sensor(std::size_t index) const {
  const std::optional<Viewpoint>& view = sides_.viewpoint;
  if (!view && !has_origins()) return {};
  if (view && view->direction) return {-(*view->direction)[0], -(*view->direction)[1], -(*view->direction)[2]};
  const Vec3 origin = view ? view->origin : vector_at(sides_.origins, index);
  const Vec3 point = vector_at(points_, index);
  const Vec3 way = {origin[0] - point[0], origin[1] - point[1], origin[2] - point[2]};
  return is_finite(way) ? way : Vec3{};
}

}  // namespace rangeseg
