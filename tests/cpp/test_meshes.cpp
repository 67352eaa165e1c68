#include <cmath>
#include <numbers>
#include <stdexcept>
#include <vector>

#include "formats/polygons.hpp"
#include "rangeseg/measure.hpp"
#include "rangeseg/mesh.hpp"
#include "testing.hpp"

namespace rangeseg::testing {
namespace {

/// A washer of radii 2 and 5 and height 3, with each face cut into `steps` bands.
struct Washer {
  Washer(int sides, int steps, double noise) {
    constexpr std::array<std::array<double, 2>, 5> kProfile = {{{2, 0}, {5, 0}, {5, 3}, {2, 3}, {2, 0}}};
    Gaussian random;
    const int rings = 4 * steps;
    for (int ring = 0; ring < rings; ++ring) {
      const auto along = [&](int axis) {
        return std::lerp(kProfile[ring / steps][axis], kProfile[ring / steps + 1][axis], 1.0 * (ring % steps) / steps);
      };
      for (int side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        const double radius = along(0) + noise * random();
        vertices.push_back({radius * std::cos(angle), radius * std::sin(angle), along(1) + noise * random()});
        const auto index = [&](int up, int round) { return (ring + up) % rings * sides + (side + round) % sides; };
        triangles.push_back({index(0, 0), index(0, 1), index(1, 1)});
        triangles.push_back({index(0, 0), index(1, 1), index(1, 0)});
      }
    }
  }

  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;
};

void check_washer(const Washer& washer, double tolerance) {
  const Mesh mesh(washer.vertices, washer.triangles);
  const Scene scene = segment(mesh, {.threads = 3});
  CHECK(scene.surfaces.size() == 4);
  CHECK(segment(mesh, {.threads = 1}).surfaces == scene.surfaces);
  CHECK_NEAR(std::get<Cylinder>(scene.surfaces.at(0).shape).radius, 5, tolerance);
  CHECK_NEAR(patches(mesh, scene.labels, scene.surfaces).at(1).holes.value_or(std::vector<Hole>()).at(0).radius, 2,
             tolerance);
  CHECK(touching(mesh, scene.labels, scene.surfaces).size() == 4);
  const Surface bore = MeshJoiner(mesh, scene.labels).join({&scene.surfaces.at(3), 1});
  CHECK_NEAR(std::get<Cylinder>(bore.shape).radius, 2, tolerance);
}

TEST_CASE("a washer from cad has its exact sizes") { check_washer(Washer(24, 1, 0), 1e-9); }

TEST_CASE("a scanned washer has its sizes") { check_washer(Washer(100, 14, 0.005), 0.002); }

TEST_CASE("a triangle that names no vertex is refused") {
  Washer washer(12, 1, 0);
  washer.vertices.pop_back();
  CHECK_THROWS_AS(Mesh(washer.vertices, washer.triangles), std::invalid_argument);
}

TEST_CASE("a face that comes back to its own corners is cut up in finite time") {
  constexpr std::int32_t kVertices = 5, kCorners = 12;
  Gaussian random;
  for (int face = 0; face < 500; ++face) {
    std::vector<Vec3> vertices(kVertices);
    for (Vec3& vertex : vertices) vertex = {random(), random(), random()};
    std::vector<std::int32_t> corners(kCorners);
    for (std::int32_t& corner : corners) corner = static_cast<std::int32_t>(1000 * std::abs(random())) % kVertices;
    CHECK(triangulate(vertices, {&kCorners, 1}, corners).size() <= kCorners - 2);
  }
}

}  // namespace
}  // namespace rangeseg::testing
