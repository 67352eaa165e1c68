#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rangeseg/mesh.hpp"
#include "shapes/conversion.hpp"

namespace rangeseg::meshes {

/// A mesh with its vertices welded and its neighbouring triangles wound alike.
///
/// Edge 3 t + k is the side of triangle t that starts at its corner k.
class Topology {
 public:
  /// Triangles with a zero in `mask` are collapsed. It may be empty.
  explicit Topology(const Mesh& mesh, std::span<const std::uint8_t> mask = {});

  /// To the user's coordinates. In the working ones, the diagonal of the mesh's box is from 1 to 2 long.
  Placement placement;
  std::vector<Vector3> points;
  std::vector<Triangle> triangles;
  /// The standard deviation of a coordinate that is rounded to single precision, as nearly every mesh's have been.
  double rounding = 0;

  [[nodiscard]] int size() const { return static_cast<int>(triangles.size()); }
  [[nodiscard]] int start(int edge) const { return triangles[edge / 3][edge % 3]; }
  [[nodiscard]] int end(int edge) const { return triangles[edge / 3][(edge + 1) % 3]; }
  [[nodiscard]] Vector3 along(int edge) const { return points[end(edge)] - points[start(edge)]; }
  /// The outward normal times twice the area.
  [[nodiscard]] Vector3 cross(int triangle) const { return along(3 * triangle).cross(along(3 * triangle + 1)); }
  /// Whether two of its corners are one vertex. It then has no neighbours.
  [[nodiscard]] bool is_collapsed(int triangle) const {
    const auto [a, b, c] = triangles[triangle];
    return a == b || b == c || c == a;
  }

  /// Calls visit(other) for the edges of other triangles that join the same two vertices.
  template <class Visit>
  void each_twin(int edge, const Visit& visit) const {
    constexpr int kMost = 7;  // four solids that meet in one edge
    int other = next_[edge];
    for (int k = 0; k < kMost && other != edge; ++k, other = next_[other]) visit(other);
  }

 private:
  void weld_equal(const Mesh& mesh);
  [[nodiscard]] bool weld_open_edges();
  void link_edges();
  [[nodiscard]] bool wind_alike();

  /// For each edge, the next in the ring of those that join the same two vertices.
  std::vector<int> next_;
};

}  // namespace rangeseg::meshes
