#pragma once

// What images and clouds both check of their input.

#include <cmath>
#include <stdexcept>

#include "base/numbers.hpp"
#include "rangeseg/image.hpp"

namespace rangeseg {

inline constexpr Vec3 kNoReturn = {kNaN, kNaN, kNaN};

[[nodiscard]] inline bool is_finite(const Vec3& v) {
  return std::isfinite(v[0]) && std::isfinite(v[1]) && std::isfinite(v[2]);
}

/// With a unit direction. Throws std::invalid_argument if it is not usable.
[[nodiscard]] inline Viewpoint checked(Viewpoint viewpoint) {
  if (!is_finite(viewpoint.origin)) throw std::invalid_argument("origin must be three finite numbers.");
  if (auto& direction = viewpoint.direction) {
    const double length = std::hypot((*direction)[0], (*direction)[1], (*direction)[2]);
    if (!std::isnormal(length)) throw std::invalid_argument("direction must be a finite, non-zero vector.");
    for (double& component : *direction) component /= length;
  }
  return viewpoint;
}

}  // namespace rangeseg
