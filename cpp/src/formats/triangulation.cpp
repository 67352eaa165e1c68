#include <algorithm>
#include <earcut.hpp>
#include <stdexcept>
#include <string>

#include "base/linear.hpp"
#include "formats/polygons.hpp"
#include "rangeseg/interrupt.hpp"

namespace rangeseg {
namespace {

/// Ear clipping takes up to the cube of their number on a polygon that crosses itself.
constexpr std::size_t kMostConcaveCorners = 10'000;

void add_triangles(std::span<const Vec3> vertices, std::span<const std::int32_t> polygon, std::vector<Triangle>& out) {
  const std::size_t size = polygon.size();
  const auto corner = [&](std::size_t k) -> Vector3 {
    return to_vector(vertices[polygon[k % size]]) - to_vector(vertices[polygon[0]]);
  };
  Vector3 normal = Vector3::Zero();
  for (std::size_t k = 2; k < size; ++k) normal += corner(k - 1).cross(corner(k));
  // A fan covers the polygon if none of its triangles is turned over.
  bool needs_ears = false;
  for (std::size_t k = 2; k < size; ++k) needs_ears |= corner(k - 1).cross(corner(k)).dot(normal) < 0;
  if (!needs_ears || !std::isnormal(normal.squaredNorm())) {
    for (std::size_t k = 2; k < size; ++k) out.push_back({polygon[0], polygon[k - 1], polygon[k]});
    return;
  }
  if (size > kMostConcaveCorners)
    throw std::invalid_argument("A concave face has " + std::to_string(size) +
                                " corners. Export the mesh as triangles.");
  InterruptScope::check();
  const Vector3 across = normal.unitOrthogonal();
  const Vector3 up = normal.normalized().cross(across);
  std::array<std::vector<std::array<double, 2>>, 1> rings;
  for (std::size_t k = 0; k < size; ++k) rings[0].push_back({across.dot(corner(k)), up.dot(corner(k))});
  const std::vector<std::uint32_t> ears = mapbox::earcut<std::uint32_t>(rings);
  for (std::size_t k = 0; k < ears.size(); k += 3) {
    Triangle& triangle = out.emplace_back(Triangle{polygon[ears[k]], polygon[ears[k + 1]], polygon[ears[k + 2]]});
    const Vector3 first = corner(ears[k]);
    if ((corner(ears[k + 1]) - first).cross(corner(ears[k + 2]) - first).dot(normal) < 0)
      std::swap(triangle[1], triangle[2]);
  }
}

}  // namespace

std::vector<Triangle> triangulate(std::span<const Vec3> vertices, std::span<const std::int32_t> sizes,
                                  std::span<const std::int32_t> corners) {
  std::vector<Triangle> triangles;
  triangles.reserve(sizes.size());
  for (std::size_t face = 0; face < sizes.size(); ++face) {
    const auto refusal = [&](const std::string& problem) {
      return std::invalid_argument("Face " + std::to_string(face) + problem + ". Copy or export the file again.");
    };
    if (sizes[face] < 0 || sizes[face] > std::ssize(corners)) throw refusal(" has no valid count of corners");
    const std::span polygon = corners.first(sizes[face]);
    corners = corners.subspan(polygon.size());
    for (const std::int32_t index : polygon) {
      if (index < 0 || index >= std::ssize(vertices))
        throw refusal(" names vertex " + std::to_string(index) + ", which is out of range: there are " +
                      std::to_string(vertices.size()));
    }
    if (polygon.size() == 3) triangles.push_back({polygon[0], polygon[1], polygon[2]});
    if (polygon.size() > 3) add_triangles(vertices, polygon, triangles);
  }
  return triangles;
}

}  // namespace rangeseg
