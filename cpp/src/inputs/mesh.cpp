#include "rangeseg/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

namespace rangeseg {

Mesh::Mesh(std::span<const Vec3> vertices, std::span<const Triangle> triangles)
    : vertices_(vertices), triangles_(triangles) {
  if (std::max(vertices.size(), triangles.size()) > kMaxTriangles) {
    throw std::invalid_argument("A mesh may have at most " + std::to_string(kMaxTriangles) +
                                " vertices, and as many triangles. Split it.");
  }
  for (std::size_t k = 0; k < triangles.size(); ++k) {
    for (const std::int32_t index : triangles[k]) {
      const auto refusal = [&](const std::string& cause) {
        return std::invalid_argument("Triangle " + std::to_string(k) + " names vertex " + std::to_string(index) +
                                     cause);
      };
      if (index < 0 || index >= std::ssize(vertices))
        throw refusal(", which is out of range: there are " + std::to_string(vertices.size()) + ", counted from 0.");
      if (!std::ranges::all_of(vertices[index], [](double value) { return std::isfinite(value); }))
        throw refusal(", which is not finite. Remove the triangles at such vertices.");
    }
  }
}

}  // namespace rangeseg
