#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "rangeseg/segment.hpp"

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

/// Finds the planes, spheres, cylinders, cones, tori and quadrics of a mesh. Any thread may call it at any time.
///
/// The sizes of a mesh from CAD come out exact. A scanned mesh, which is told by its noise, is segmented as the cloud
/// of its vertices. The scene has a label for each triangle, and `gaps.squares` a reason; its surfaces are in the order
/// of their areas. Where an option speaks of pixels, it means triangles, and `noise` has at most one value. Throws
/// std::invalid_argument if an option is out of range, or asks for the published method.
[[nodiscard]] Scene segment(const Mesh& mesh, const Options& options = {});

/// What Joiner is for an image or a cloud.
class MeshJoiner {
 public:
  MeshJoiner(const Mesh& mesh, std::span<const std::int32_t> labels, const Options& options = {});

  [[nodiscard]] Surface join(std::span<const Surface> faces, std::optional<Kind> kind = {}) const;
  [[nodiscard]] std::vector<std::vector<int>> same_surface(std::span<const Surface> surfaces) const;

 private:
  struct Faces;
  std::shared_ptr<const Faces> faces_;
};

}  // namespace rangeseg
