#include <numbers>
#include <vector>

#include "frame.hpp"

using namespace rangeseg;

namespace {

/// A turned part, whose profile runs straight, bends or kinks at each step.
void turn_part(fuzz::Source& source, std::vector<double>& values, std::vector<Triangle>& triangles) {
  const int sides = 3 + source.up_to(29);
  const int steps = 1 + source.up_to(23);
  const double sweep = source.flag() ? source.about(1) : 2 * std::numbers::pi;
  const double noise = source.rarely() ? source.about(1e-3) : 0;
  const double stretch = source.rarely() ? source.about(1) : 1;
  double radius = source.up_to(4);
  double height = 0;
  double heading = 0;
  double bend = 0;
  for (int ring = 0; ring <= steps; ++ring) {
    for (int side = 0; side <= sides; ++side) {
      const double angle = sweep * side / sides;
      for (const double value : {stretch * radius * std::cos(angle), radius * std::sin(angle), height})
        values.push_back(value + noise * source.normal());
      const int here = ring * (sides + 1) + side;
      if (ring == steps || side == sides) continue;
      triangles.push_back({here, here + 1, here + sides + 2});
      triangles.push_back({here, here + sides + 2, here + sides + 1});
    }
    if (source.rarely()) bend = (source.up_to(8) - 4) * std::numbers::pi / 16;
    heading += bend;
    radius += std::cos(heading);
    height += std::sin(heading);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::run(data, size, [](fuzz::Source& source) {
    std::vector<double> values;
    std::vector<Triangle> triangles;
    turn_part(source, values, triangles);
    const double scale = source.about(1);
    for (double& value : values) value *= scale;
    fuzz::spoil(values, source);
    std::vector<Vec3> vertices;
    for (std::size_t k = 0; k < values.size(); k += 3) vertices.push_back({values[k], values[k + 1], values[k + 2]});
    const double miswired = source.flag() ? source.about(0.01) : 0;
    for (Triangle& triangle : triangles) {
      if (source.uniform() < miswired)
        triangle[0] = static_cast<int>(source.uniform() * static_cast<double>(vertices.size()));
      if (source.uniform() < miswired) std::swap(triangle[1], triangle[2]);
    }
    const Mesh mesh(vertices, triangles);
    const Options options = {.threads = 1, .form_tolerance = source.rarely() ? source.about(1e-3) : 0};
    const Scene scene = segment(mesh, options);
    fuzz::check_scene(mesh, scene);
    const MeshJoiner joiner(mesh, scene.labels, options);
    for (const auto& group : joiner.same_surface(scene.surfaces)) fuzz::require(group.size() > 1, "groups");
    if (scene.surfaces.size() > 1) (void)joiner.join(scene.surfaces);
  });
}
