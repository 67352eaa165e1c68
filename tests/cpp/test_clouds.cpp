#include <vector>

#include "ramp.hpp"
#include "rangeseg/align.hpp"
#include "rangeseg/cloud.hpp"

namespace rangeseg::testing {
namespace {

const Sides kFromAbove = {.viewpoint = Viewpoint{.direction = Vec3{0, 0, -1}}};

TEST_CASE("a cloud gives its faces, the same at any thread count") {
  const std::vector<double> points = Ramp().points();
  const Cloud cloud{std::span<const double>(points)};
  const Scene scene = segment(cloud, {.threads = 3});
  REQUIRE(scene.surfaces.size() == 4);
  CHECK_NEAR(std::get<Sphere>(scene.surfaces.back().shape).radius, Ramp::kRadius, 0.02);
  CHECK(segment(cloud, {.threads = 1}).surfaces == scene.surfaces);
}

TEST_CASE("a cloud that was moved registers to its image") {
  constexpr double kShift = 300;
  const Ramp ramp;
  const std::vector<double> points = ramp.points(kShift);
  const Cloud cloud(std::span<const double>(points), kFromAbove);
  const Scene source = segment(ramp.image());
  const Scene target = segment(cloud);
  const Registration motion = register_scans(Scan(ramp.image(), source), Scan(cloud, target), {}, 3);
  CHECK(motion.pairs.size() == 4);
  CHECK_NEAR(motion.pose[3], kShift, 0.1);
  CHECK_NEAR(motion.pose[4], 1, 1e-6);
}

TEST_CASE("a known shape is located in the scan that it was cut from") {
  const Ramp ramp;
  const Scene scene = segment(ramp.image());
  const Scan scan(ramp.image(), scene);
  const KnownShape shape(scan);
  const std::vector<Find> finds = locate({&shape, 1}, scan, 3);
  REQUIRE(finds.size() == 1);
  for (int axis = 0; axis < 3; ++axis) CHECK_NEAR(finds[0].pose[4 * axis + 3], 0, 0.2);
}

}  // namespace
}  // namespace rangeseg::testing
