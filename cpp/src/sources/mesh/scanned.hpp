#pragma once

#include <span>
#include <vector>

#include "rangeseg/cloud.hpp"
#include "rangeseg/segment.hpp"
#include "sources/mesh/topology.hpp"

namespace rangeseg::meshes {

/// A scanned mesh as a cloud that knows its normals. Triangles for which `skipped` is not 0 are left out.
class MeshPoints {
 public:
  /// One for each vertex. Those that no triangle uses are no return.
  [[nodiscard]] static MeshPoints at_vertices(const Topology& mesh, std::span<const std::int32_t> skipped);
  /// Spread evenly over the triangles, in their order, and at least one on each.
  [[nodiscard]] static MeshPoints on_triangles(const Topology& mesh, std::span<const std::int32_t> skipped);

  /// A view, in the user's coordinates.
  [[nodiscard]] Cloud cloud() const { return Cloud(std::span(points_), {.normals = std::span(normals_)}); }

  /// After on_triangles(): the triangle of each point.
  std::vector<int> triangles;

 private:
  std::vector<double> points_;
  std::vector<float> normals_;
};

/// Whether much of the area lies in triangles that are larger than most. Decimation leaves a scan so, with its vertices
/// along the edges and few on the faces.
[[nodiscard]] bool is_decimated(const Topology& mesh);

/// Adds the faces that the unlabelled triangles have as a cloud, and gives the rest their reasons.
void add_scanned_faces(const Topology& mesh, Options options, Scene& scene);

}  // namespace rangeseg::meshes
