#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace rangeseg {

/// What a camera's distortion coefficients mean.
enum class Lens : std::uint8_t {
  /// OpenCV's standard model, from ray to pixel: k1 k2 p1 p2 [k3 [k4 k5 k6 [s1 s2 s3 s4 [tau_x tau_y]]]].
  kBrownConrady,
  /// RealSense's: k1 k2 p1 p2 [k3]. Despite its name it runs from ray to pixel too, with the tangential terms taken
  /// after the radial ones, as in rs2_project_point_to_pixel.
  kInverseBrownConrady,
  /// OpenCV's fisheye model, also called equidistant or Kannala-Brandt: k1 k2 k3 k4.
  kFisheye,
};

/// A pinhole camera in OpenCV's convention: x right, y down, z forward, pixel centres at integers.
struct Camera {
  double fx = 0;
  double fy = 0;
  double cx = 0;
  double cy = 0;
  /// The coefficients of `lens`. Empty means all zero.
  std::vector<double> distortion = {};
  Lens lens = Lens::kBrownConrady;

  bool operator==(const Camera&) const = default;
};

/// Throws std::invalid_argument unless the camera can turn pixels into rays.
void validate(const Camera& camera);

/// Whether rays differ from those of a perfect pinhole.
[[nodiscard]] bool is_distorted(const Camera& camera);

/// The (x, y) of the ray (x, y, 1) through a pixel. NaN where the lens model has no such ray.
[[nodiscard]] std::array<double, 2> ray(const Camera& camera, double column, double row);

}  // namespace rangeseg
