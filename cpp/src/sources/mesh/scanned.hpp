#pragma once

#include <span>
#include <vector>

#include "rangeseg/cloud.hpp"
#include "rangeseg/segment.hpp"
#include "sources/mesh/topology.hpp"

namespace rangeseg::meshes {

/// A scanned mesh is a cloud that knows its normals.
class Vertices {
 public:
  /// Those of the triangles for which `skipped` is 0. The others are no return.
  Vertices(const Topology& mesh, std::span<const std::int32_t> skipped);

  /// A view, in the user's coordinates.
  [[nodiscard]] Cloud cloud() const { return Cloud(std::span(points_), {.normals = std::span(normals_)}); }

 private:
  std::vector<double> points_;
  std::vector<float> normals_;
};

/// Adds the faces that the unlabelled triangles have as a cloud, and gives the rest their reasons.
void add_scanned_faces(const Topology& mesh, Options options, Scene& scene);

}  // namespace rangeseg::meshes
