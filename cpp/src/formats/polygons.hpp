#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "rangeseg/mesh.hpp"

// All throw std::invalid_argument at bad input. For a text, the message has the line's number.

namespace rangeseg {

struct Polygons {
  std::vector<Vec3> vertices;
  /// How many corners each polygon has, and the vertex at each corner of each in turn, from 0.
  std::vector<std::int32_t> sizes;
  std::vector<std::int32_t> corners;
  /// The offset of the first byte not read.
  std::size_t end = 0;
};

/// The solids of an ASCII STL file.
[[nodiscard]] Polygons read_stl(std::string_view text);

/// The vertices and faces of a Wavefront OBJ file.
[[nodiscard]] Polygons read_obj(std::string_view text);

/// The faces on `count` lines of an ASCII PLY file from offset `start`. `is_list` has a flag for each property, of
/// which number `wanted` lists the corners.
[[nodiscard]] Polygons read_ply_faces(std::string_view text, std::size_t start, std::size_t count,
                                      std::span<const std::uint8_t> is_list, std::size_t wanted);

/// Triangles that cover the polygons, convex or not, in their order and wound as they are.
[[nodiscard]] std::vector<Triangle> triangulate(std::span<const Vec3> vertices, std::span<const std::int32_t> sizes,
                                                std::span<const std::int32_t> corners);

}  // namespace rangeseg
