#include "rangeseg/camera.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <string>

#include "base/numbers.hpp"

namespace rangeseg {
namespace {

using Vec2 = std::array<double, 2>;
using Coefficients = std::array<double, 14>;

/// Newton's method needs about four steps; the rest are for the rim of a wide lens.
constexpr int kMaxSteps = 40;
/// Convergence is quadratic, so the error left after a step this short is near rounding.
constexpr double kLastStep = 1e-7;
/// Longer steps, relative to the radius, could leap a fold of the model and find a false ray beyond it.
constexpr double kLongestStep = 0.25;

/// A distorted position and its derivatives by the ideal one.
struct Distorted {
  double x, y;
  double xx, xy, yx, yy;
};

Distorted brown_conrady(const Coefficients& k, double x, double y) {
  const auto [k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4, tau_x, tau_y] = k;
  const double r2 = x * x + y * y;
  const double divisor = 1 / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)));
  const double gain = (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) * divisor;
  const double slope = (k1 + r2 * (2 * k2 + 3 * r2 * k3) - gain * (k4 + r2 * (2 * k5 + 3 * r2 * k6))) * divisor;
  const double x_by_r2 = x * slope + p2 + s1 + 2 * s2 * r2;
  const double y_by_r2 = y * slope + p1 + s3 + 2 * s4 * r2;
  return {.x = x * gain + 2 * p1 * x * y + p2 * (r2 + 2 * x * x) + r2 * (s1 + s2 * r2),
          .y = y * gain + 2 * p2 * x * y + p1 * (r2 + 2 * y * y) + r2 * (s3 + s4 * r2),
          .xx = gain + 2 * p1 * y + 4 * p2 * x + 2 * x * x_by_r2,
          .xy = 2 * p1 * x + 2 * y * x_by_r2,
          .yx = 2 * p2 * y + 2 * x * y_by_r2,
          .yy = gain + 2 * p2 * x + 4 * p1 * y + 2 * y * y_by_r2};
}

/// librealsense takes the tangential terms at the radially distorted position, but with the ideal radius.
Distorted realsense(const Coefficients& k, double x, double y) {
  const double p1 = k[2], p2 = k[3], r2 = x * x + y * y;
  const Distorted radial = brown_conrady({k[0], k[1], 0, 0, k[4]}, x, y);
  const double u = radial.x, v = radial.y;
  const double uu = 1 + 2 * p1 * v + 4 * p2 * u, uv = 2 * p1 * u;
  const double vu = 2 * p2 * v, vv = 1 + 2 * p2 * u + 4 * p1 * v;
  return {.x = u + 2 * p1 * u * v + p2 * (r2 + 2 * u * u),
          .y = v + 2 * p2 * u * v + p1 * (r2 + 2 * v * v),
          .xx = uu * radial.xx + uv * radial.yx + 2 * p2 * x,
          .xy = uu * radial.xy + uv * radial.yy + 2 * p2 * y,
          .yx = vu * radial.xx + vv * radial.yx + 2 * p1 * x,
          .yy = vu * radial.xy + vv * radial.yy + 2 * p1 * y};
}

/// Solves distort(x, y) = seen by Newton's method, on the part of the model round the centre that does not fold back.
template <class Distort>
Vec2 invert(const Distort& distort, const Vec2& seen) {
  Vec2 unfolded = {0, 0};
  auto [x, y] = seen;
  for (int step = 0; step < kMaxSteps; ++step) {
    const Distorted d = distort(x, y);
    const double determinant = d.xx * d.yy - d.xy * d.yx;
    if (!(determinant > 0 && d.xx > 0)) {
      x = (x + unfolded[0]) / 2;
      y = (y + unfolded[1]) / 2;
      continue;
    }
    unfolded = {x, y};
    const double dx = (d.yy * (seen[0] - d.x) - d.xy * (seen[1] - d.y)) / determinant;
    const double dy = (d.xx * (seen[1] - d.y) - d.yx * (seen[0] - d.x)) / determinant;
    const double length = std::abs(dx) + std::abs(dy);
    if (length < kLastStep) return {x + dx, y + dy};
    const double longest = kLongestStep * (std::abs(x) + std::abs(y));
    const double share = length > longest ? longest / length : 1;
    x += share * dx;
    y += share * dy;
  }
  return {kNaN, kNaN};
}

/// Undoes the projection onto a sensor that is tilted by tau_x and tau_y (a Scheimpflug camera).
Vec2 untilt(const Vec2& seen, double tau_x, double tau_y) {
  const double cx = std::cos(tau_x), sx = std::sin(tau_x), cy = std::cos(tau_y), sy = std::sin(tau_y);
  const double u = (seen[0] - sy * cx) / (cy * cx), v = (seen[1] + sx) / (cy * cx);
  const double z = -sy * cx * u + sx * v + cy * cx;
  return {(cy * u + sy) / z, (sy * sx * u + cx * v - cy * sx) / z};
}

Vec2 fisheye_ray(const Coefficients& k, const Vec2& seen) {
  const double radius = std::sqrt(seen[0] * seen[0] + seen[1] * seen[1]);
  if (radius == 0) return seen;
  const auto distort = [&](double angle, double /*unused*/) {
    const double a2 = angle * angle;
    const double slope = 1 + a2 * (3 * k[0] + a2 * (5 * k[1] + a2 * (7 * k[2] + a2 * 9 * k[3])));
    const double gain = 1 + a2 * (k[0] + a2 * (k[1] + a2 * (k[2] + a2 * k[3])));
    return Distorted{.x = angle * gain, .y = 0, .xx = slope, .xy = 0, .yx = 0, .yy = 1};
  };
  const double angle = invert(distort, {radius, 0})[0];
  const double gain = angle < std::numbers::pi / 2 ? std::tan(angle) / radius : kNaN;
  return {gain * seen[0], gain * seen[1]};
}

void validate_distortion(const Camera& camera) {
  const std::size_t n = camera.distortion.size();
  const auto require = [&](bool holds, const char* expected) {
    if (n == 0 || holds) return;
    throw std::invalid_argument(std::string("distortion needs ") + expected + ", got " + std::to_string(n) + ".");
  };
  switch (camera.lens) {
    case Lens::kBrownConrady:
      require(n == 4 || n == 5 || n == 8 || n == 12 || n == 14, "4, 5, 8, 12 or 14 numbers (k1, k2, p1, p2, k3, ...)");
      break;
    case Lens::kInverseBrownConrady:
      require(n == 4 || n == 5, "4 or 5 numbers (k1, k2, p1, p2, k3)");
      break;
    case Lens::kFisheye:
      require(n == 4, "4 numbers for a fisheye lens (k1, k2, k3, k4)");
      break;
  }
  if (!std::ranges::all_of(camera.distortion, [](double k) { return std::isfinite(k); })) {
    throw std::invalid_argument("distortion must hold finite numbers.");
  }
}

}  // namespace

void validate(const Camera& camera) {
  if (!std::isnormal(camera.fx) || !std::isnormal(camera.fy) || !std::isfinite(camera.cx + camera.cy)) {
    throw std::invalid_argument("The camera is uncalibrated: fx and fy must be non-zero, and all four values finite.");
  }
  validate_distortion(camera);
}

bool is_distorted(const Camera& camera) {
  return camera.lens == Lens::kFisheye || std::ranges::any_of(camera.distortion, [](double k) { return k != 0; });
}

std::array<double, 2> ray(const Camera& camera, double column, double row) {
  Vec2 seen = {(column - camera.cx) / camera.fx, (row - camera.cy) / camera.fy};
  if (!is_distorted(camera)) return seen;
  Coefficients k = {};
  std::copy_n(camera.distortion.begin(), std::min(k.size(), camera.distortion.size()), k.begin());
  if (camera.lens == Lens::kFisheye) return fisheye_ray(k, seen);
  if (camera.lens == Lens::kInverseBrownConrady) {
    return invert([&](double x, double y) { return realsense(k, x, y); }, seen);
  }
  if (k[12] != 0 || k[13] != 0) seen = untilt(seen, k[12], k[13]);
  return invert([&](double x, double y) { return brown_conrady(k, x, y); }, seen);
}

}  // namespace rangeseg
