#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "rangeseg/image.hpp"

namespace rangeseg {

/// The most vertices, and the most triangles, that a mesh may have.
inline constexpr std::size_t kMaxTriangles = 500'000'000;

/// Three indices of vertices, from 0, anticlockwise as seen from outside.
using Triangle = std::array<std::int32_t, 3>;

/// A triangle mesh, welded or not: a view of the caller's values, which must outlive it.
class Mesh {
 public:
  /// Throws std::invalid_argument if a triangle names a vertex that does not exist or is not finite.
  Mesh(std::span<const Vec3> vertices, std::span<const Triangle> triangles);

  [[nodiscard]] std::span<const Vec3> vertices() const { return vertices_; }
  [[nodiscard]] std::span<const Triangle> triangles() const { return triangles_; }
  /// The number of triangles.
  [[nodiscard]] std::size_t size() const { return triangles_.size(); }

  [[nodiscard]] std::array<Vec3, 3> corners(std::size_t triangle) const {
    const auto [a, b, c] = triangles_[triangle];
    return {vertices_[a], vertices_[b], vertices_[c]};
  }

 private:
  std::span<const Vec3> vertices_;
  std::span<const Triangle> triangles_;
};

}  // namespace rangeseg
