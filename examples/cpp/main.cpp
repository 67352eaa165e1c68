// Segments a depth frame of a ball before a wall, then measures the ball twice more: by a fit and by its curvature.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <random>
#include <rangeseg/rangeseg.hpp>
#include <span>
#include <vector>

namespace rs = rangeseg;

namespace {

constexpr int kRows = 240;
constexpr int kColumns = 320;
// In metres.
constexpr double kWall = 1.2;
constexpr double kBall = 0.9;
constexpr double kRadius = 0.15;
constexpr double kNoise = 0.0005;

/// What a depth camera would deliver: z in millimetres, row by row.
std::vector<std::uint16_t> capture(const rs::Camera& camera) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): every run shows the same frame.
  std::normal_distribution<double> noise(0, kNoise);
  std::vector<std::uint16_t> depth;
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      const auto [x, y] = rs::ray(camera, column, row);
      const double length2 = x * x + y * y + 1;
      const double discriminant = kBall * kBall - length2 * (kBall * kBall - kRadius * kRadius);
      const double z = discriminant > 0 ? (kBall - std::sqrt(discriminant)) / length2 : kWall;
      depth.push_back(static_cast<std::uint16_t>(std::lround(1000 * (z + noise(random)))));
    }
  }
  return depth;
}

double radius_by_fit(const rs::Image& image, std::span<const std::uint8_t> mask) {
  std::vector<rs::Vec3> points;
  for (int k = 0; k < kRows * kColumns; ++k) {
    if (mask[k] != 0) points.push_back(image.point(k / kColumns, k % kColumns));
  }
  const rs::Fit fit = rs::fit(points, {.kind = rs::Kind::sphere, .origin = rs::Vec3{0, 0, 0}});
  return std::get<rs::Sphere>(fit.surface.shape).radius;
}

double radius_by_curvature(const rs::Image& image, std::span<const std::uint8_t> mask) {
  const rs::CurvatureMap map = rs::curvature(image, {.mask = mask});
  rs::CurvatureHistogram histogram(/*limit=*/10);
  histogram.add(map.k1, map.k2, map.area);
  const auto peak = std::ranges::max_element(histogram.areas()) - histogram.areas().begin();
  const int middle = histogram.columns() / 2;
  return 1 / ((peak % histogram.columns() - middle) * histogram.bin_width());
}

bool report(const char* method, double radius) {
  std::cout << "radius by " << method << ": " << radius << " m (truth " << kRadius << ")\n";
  return std::abs(radius / kRadius - 1) < 0.05;
}

}  // namespace

int main() try {
  const rs::Camera camera{.fx = 300, .fy = 300, .cx = 159.5, .cy = 119.5};
  const std::vector<std::uint16_t> depth = capture(camera);
  const rs::Image image(depth, kRows, kColumns, rs::DepthLayout{.camera = camera, .scale = 0.001});

  const rs::Scene scene = rs::segment(image);
  for (const rs::Surface& surface : scene.surfaces) {
    std::cout << surface.label << ": " << rs::name(surface.kind()) << ", " << surface.pixels << " pixels\n";
  }

  const rs::Surface& ball = scene.surfaces.at(1);
  std::vector<std::uint8_t> mask(scene.labels.size());
  for (std::size_t k = 0; k < mask.size(); ++k) mask[k] = scene.labels[k] == ball.label;

  const bool is_right = report("segment", std::get<rs::Sphere>(ball.shape).radius) &&
                        report("fit", radius_by_fit(image, mask)) &&
                        report("curvature", radius_by_curvature(image, mask));
  return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
