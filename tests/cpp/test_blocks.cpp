// The building blocks, through their public headers.

#include <limits>
#include <vector>

#include "rangeseg/homogeneity_test.hpp"
#include "rangeseg/merge_queue.hpp"
#include "rangeseg/quadric_fitter.hpp"
#include "testing.hpp"

namespace rangeseg::testing {
namespace {

QuadricFitter ball_at(double height, Gaussian& random) {
  std::vector<Vec3> points = {{std::numeric_limits<double>::quiet_NaN(), 0, 0}};
  for (int k = 0; k < 400; ++k) {
    const Vec3 way = {random(), random(), random()};
    const double scale = (2 + 0.01 * random()) / std::hypot(way[0], way[1], way[2]);
    points.push_back({scale * way[0], scale * way[1], height + scale * way[2]});
  }
  QuadricFitter fitter;
  fitter.add(points);
  return fitter;
}

TEST_CASE("merged fitters give the sphere and the noise of all their points") {
  Gaussian random;
  QuadricFitter fitter = ball_at(1e4, random);
  fitter.merge(ball_at(1e4, random));
  CHECK(fitter.size() == 800);
  CHECK_NEAR(fitter.moments().back(), 800, 1e-9);
  // Four deviations of each.
  CHECK_NEAR(std::get<Sphere>(fitter.fit(Kind::sphere).shape).radius, 2, 0.0015);
  CHECK_NEAR(std::sqrt(fitter.renormalize().noise_variance), 0.01, 0.001);
}

TEST_CASE("a fitter refuses bad weights and another viewpoint, and stays as it was") {
  Gaussian random;
  QuadricFitter fitter = ball_at(0, random);
  const std::vector<Vec3> points(2);
  const std::vector<double> weights = {1, -1};
  CHECK_THROWS_AS(fitter.add(points, weights), std::invalid_argument);
  CHECK_THROWS_AS(fitter.merge(QuadricFitter(Viewpoint())), std::invalid_argument);
  CHECK(fitter.size() == 400);
}

TEST_CASE("the homogeneity test tells two balls from two scans of one") {
  Gaussian random;
  const auto is_same_as_at = [&](double height) {
    const auto a = std::get<Sphere>(ball_at(0, random).fit(Kind::sphere).shape);
    const auto b = std::get<Sphere>(ball_at(height, random).fit(Kind::sphere).shape);
    const std::array difference = {a.center[0] - b.center[0], a.center[1] - b.center[1], a.center[2] - b.center[2],
                                   a.radius - b.radius};
    Covariance<4> sum = a.covariance;
    for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += b.covariance[k];
    return HomogeneityTest::at_level(1e-3).accepts(present(HomogeneityTest::distance(difference, sum)), 4);
  };
  CHECK(is_same_as_at(0));
  CHECK(!is_same_as_at(0.02));
}

TEST_CASE("the queue hands out the least uncertain entry that was not withdrawn") {
  MergeQueue queue;
  for (const MergeQueue::Entry& entry : {MergeQueue::Entry{0.3, 0, 1}, {0.1, 1, 2}, {0.2, 2, 3}}) queue.push(entry);
  queue.withdraw(3);
  CHECK(present(queue.pop()).first == 1);
  CHECK(present(queue.pop()).first == 0);
  CHECK(!queue.pop());
}

}  // namespace
}  // namespace rangeseg::testing
