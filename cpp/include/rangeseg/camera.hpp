#pragma once

#include <array>
#include <vector>

namespace rangeseg {

/// A pinhole camera in OpenCV's convention: x right, y down, z forward, pixel centres at integers.
struct Camera {
  double fx = 0;
  double fy = 0;
  double cx = 0;
  double cy = 0;
  /// OpenCV's coefficients (k1, k2, p1, p2, k3, ...). Empty for a perfect lens.
  std::vector<double> distortion = {};

  bool operator==(const Camera&) const = default;
};

/// Throws std::invalid_argument unless the camera can turn pixels into rays.
void validate(const Camera& camera);

/// Whether rays differ from those of a perfect pinhole.
[[nodiscard]] bool is_distorted(const Camera& camera);

/// The (x, y) of the ray (x, y, 1) through a pixel. NaN where the lens model has no such ray.
[[nodiscard]] std::array<double, 2> ray(const Camera& camera, double column, double row);

}  // namespace rangeseg
