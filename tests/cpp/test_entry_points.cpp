// Every public call, on inputs that also give the sanitizers something to look at.

#include <algorithm>
#include <limits>
#include <thread>
#include <tuple>
#include <vector>

#include "base/simd.hpp"
#include "rangeseg/curvature.hpp"
#include "rangeseg/fit.hpp"
#include "rangeseg/histogram.hpp"
#include "rangeseg/measure.hpp"
#include "rangeseg/regrid.hpp"
#include "rangeseg/sampler.hpp"
#include "rangeseg/segment.hpp"
#include "testing.hpp"

namespace rangeseg::testing {
namespace {

/// Large enough to be labelled in three zones.
constexpr int kRows = 210;
constexpr int kColumns = 283;
constexpr double kRadius = 0.1;
constexpr double kBallDepth = 0.8;
constexpr double kFocal = 300;

/// A depth image of a ball before a wall.
struct BallScan {
  BallScan() {
    Gaussian random;
    for (int row = 0; row < kRows; ++row) {
      for (int column = 0; column < kColumns; ++column) {
        const auto [x, y] = ray(camera, column, row);
        const double length = x * x + y * y + 1;
        const double reach = kBallDepth * kBallDepth * (1 - length) + length * kRadius * kRadius;
        depths.push_back(
            static_cast<float>((reach > 0 ? (kBallDepth - std::sqrt(reach)) / length : 1) + 1e-4 * random()));
      }
    }
  }

  [[nodiscard]] Image image() const { return {std::span<const float>(depths), kRows, kColumns, DepthLayout{camera}}; }

  Camera camera = {kFocal, kFocal, kColumns / 2.0, kRows / 2.0};
  std::vector<float> depths;
};

std::vector<Options> every_setting() {
  std::vector<Options> all;
  for (const Detail detail : {Detail::fine, Detail::coarse}) {
    all.push_back({.detail = detail, .keep_stages = true});
    all.push_back({.detail = detail, .keep_stages = true, .published = PublishedMethod{}});
  }
  return all;
}

TEST_CASE("the default finds a ball before a wall") {
  const BallScan scan;
  const Scene scene = segment(scan.image());
  CHECK((scene.surfaces.size() == 2 && scene.surfaces[0].kind() == Kind::plane));
  CHECK_NEAR(std::get<Sphere>(scene.surfaces[1].shape).radius, kRadius, 1e-4);
}

TEST_CASE("the published method finds a ball before a wall") {
  const BallScan scan;
  const Scene scene = segment(scan.image(), {.published = PublishedMethod{}});
  CHECK((scene.surfaces.size() == 2 && scene.surfaces[0].kind() == Kind::plane));
  for (const double radius : present(geometry(std::get<Quadric>(scene.surfaces[1].shape)).semi_axes)) {
    CHECK_NEAR(radius, kRadius, 1e-3);
  }
}

TEST_CASE("a scene is the same at any thread count") {
  const BallScan scan;
  for (Options options : every_setting()) {
    options.threads = 1;
    const Scene alone = segment(scan.image(), options);
    options.threads = 4;
    Scene beside;
    std::thread other([&] { beside = segment(scan.image(), options); });
    const Scene together = Segmenter().segment(scan.image(), options);
    other.join();
    CHECK((together.labels == alone.labels && together.surfaces == alone.surfaces));
    CHECK((beside.labels == alone.labels && beside.surfaces == alone.surfaces));
  }
}

TEST_CASE("every simd target finds the scalar targets ball") {
  const BallScan scan;
  const auto radius_on = [&](const std::string& target) {
    use_simd_target(target);
    return std::get<Sphere>(segment(scan.image()).surfaces.at(1).shape).radius;
  };
  const double scalar = radius_on(simd_targets().back());
  for (const std::string& target : simd_targets()) CHECK_NEAR(radius_on(target), scalar, 1e-6);
  use_simd_target(simd_targets().front());
}

TEST_CASE("tiny and wild images get labels that name surfaces") {
  constexpr std::array<double, 6> kWild = {
      std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity(), 0, -1, 1e300, 1e-300};
  Gaussian random;
  for (const auto& [rows, columns] : {std::pair<std::size_t, std::size_t>(1, 1), {1, 70}, {70, 2}, {5, 5}, {37, 41}}) {
    std::vector<double> values(rows * columns);
    for (std::size_t k = 0; k < values.size(); ++k) {
      values[k] = random() > 2 ? kWild[k % kWild.size()] : 1 + 1e-3 * random();
    }
    for (const Layout& layout : {Layout(HeightLayout{}), Layout(DepthLayout{{50, 50, 20, 20}})}) {
      for (const Options& options : every_setting()) {
        const Scene scene = segment({std::span<const double>(values), rows, columns, layout}, options);
        CHECK(scene.labels.size() == values.size());
        CHECK(std::ranges::max(scene.labels) == std::ssize(scene.surfaces));
      }
    }
  }
}

TEST_CASE("a ball too small for single precision holds no samples") {
  // Heights that differ far more than the pitch leave no area.
  Gaussian random;
  std::vector<double> values(std::size_t{40} * 40);
  for (double& value : values) value = random() > 0 ? 1e300 * random() : 0;
  const CurvatureSampler sampler({std::span<const double>(values), 40, 40, HeightLayout{}});
  CHECK(sampler.sample(1e-300).points.empty());
}

TEST_CASE("options out of range are refused") {
  const BallScan scan;
  CHECK_THROWS_AS(std::ignore = segment(scan.image(), {.min_pixels = 0}), std::invalid_argument);
  CHECK_THROWS_AS(std::ignore = segment(scan.image(), {.published = PublishedMethod{.outlier_share = 2}}),
                  std::invalid_argument);
}

TEST_CASE("fit finds a sphere among outliers") {
  Gaussian random;
  std::vector<Vec3> points;
  for (int k = 0; k < 500; ++k) {
    const Vec3 way = {random(), random(), random()};
    const double scale = (2 + (k % 5 == 0 ? 1 : 1e-3) * random()) / std::hypot(way[0], way[1], way[2]);
    points.push_back({scale * way[0], scale * way[1], 10 + scale * way[2]});
  }
  CHECK_NEAR(std::get<Sphere>(fit(points).surface.shape).radius, 2, 1e-3);
}

/// The patch of the plane z = 0, as the face of all the heights within 0.1 of it.
Patch plate_of(const std::vector<double>& heights, std::size_t side) {
  std::vector<std::int32_t> labels(heights.size());
  std::ranges::transform(heights, labels.begin(), [](double z) { return std::abs(z) < 0.1 ? 1 : 0; });
  const Surface plane = {.shape = Plane{{0, 0, 0}, {0, 0, 1}, {}}, .rms = 0.01};
  return patches({std::span<const double>(heights), side, side, HeightLayout{}}, labels, {&plane, 1})[0];
}

TEST_CASE("a plate has its hole and its dent") {
  constexpr int kSide = 80;
  Gaussian random;
  std::vector<double> heights;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const double floor = std::hypot(x - 30.3, y - 40.6) < 12 ? -20 : 0;
      heights.push_back(floor - (std::hypot(x - 60, y - 20) < 3 ? 0.5 : 0) + 0.01 * random());
    }
  }
  const Patch plate = plate_of(heights, kSide);
  CHECK_NEAR(present(plate.form), 0.5, 0.02);
  CHECK(present(plate.holes).size() == 1);
  CHECK_NEAR(present(plate.holes).at(0).radius, 12, 0.1);
}

TEST_CASE("the form of wild heights in any pattern is a length") {
  constexpr std::array kWild = {1e300, -1e300, 1e38, -5.0, 0.5, std::numeric_limits<double>::quiet_NaN()};
  Gaussian random;
  for (const std::size_t side : {1, 2, 7, 30, 64}) {
    for (int trial = 0; trial < 30; ++trial) {
      std::vector<double> heights(side * side);
      for (std::size_t k = 0; k < heights.size(); ++k) {
        const auto [row, column] = std::div(static_cast<int>(k), static_cast<int>(side));
        const bool is_wild = random() > trial % 5 - 1 || std::hypot(row - 15, column - 15) < trial / 2.0;
        heights[k] = is_wild && k > 0 ? kWild[(trial + (trial < 15 ? 0 : k)) % kWild.size()] : 0.01 * random();
      }
      const double form = present(plate_of(heights, side).form);
      CHECK((form >= 0 && std::isfinite(form)));
    }
  }
}

TEST_CASE("loose points come back on their grid") {
  const BallScan scan;
  std::vector<double> backwards;
  for (int pixel = kRows * kColumns - 1; pixel >= 0; --pixel) {
    const Vec3 point = scan.image().point(pixel / kColumns, pixel % kColumns);
    backwards.insert(backwards.end(), point.begin(), point.end());
  }
  const auto grid = std::get<Regridded>(regrid(backwards));
  CHECK((grid.rows == kRows && grid.columns == kColumns && grid.pixels.back() == 0));
  CHECK(grid.image().point(7, 11) == scan.image().point(7, 11));
  CHECK(!is_staggered(grid.image()));
}

TEST_CASE("the curvature of a ball is one over its radius") {
  const BallScan scan;
  const CurvatureMap map = curvature(scan.image(), {.threads = 3});
  constexpr int kMiddle = kRows / 2 * kColumns + kColumns / 2;
  CHECK_NEAR(map.k1[kMiddle] * kRadius, 1, 0.2);
  CHECK_NEAR(map.k2[kMiddle] * kRadius, 1, 0.2);

  CurvatureHistogram histogram(2 / kRadius);
  histogram.add(map.k1, map.k2, map.area);
  constexpr double kWallArea = kRows * kColumns / (kFocal * kFocal);
  CHECK_NEAR(histogram.volume() / kWallArea, 1, 0.15);
}

}  // namespace
}  // namespace rangeseg::testing
