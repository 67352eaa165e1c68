#include "rangeseg/camera.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace rangeseg {

void validate(const Camera& camera) {
  if (!std::isnormal(camera.fx) || !std::isnormal(camera.fy) || !std::isfinite(camera.cx + camera.cy)) {
    throw std::invalid_argument("The camera is uncalibrated: fx and fy must be non-zero, and all four values finite.");
  }
}

bool is_distorted(const Camera& camera) {
  return std::ranges::any_of(camera.distortion, [](double k) { return k != 0; });
}

std::array<double, 2> ray(const Camera& camera, double column, double row) {
  return {(column - camera.cx) / camera.fx, (row - camera.cy) / camera.fy};
}

}  // namespace rangeseg
