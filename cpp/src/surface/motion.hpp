#pragma once

#include "base/linear.hpp"
#include "rangeseg/surface.hpp"

namespace rangeseg {

/// A pose that has been checked.
struct Motion {
  /// Throws std::invalid_argument unless the pose is rigid.
  explicit Motion(const Pose& pose);

  [[nodiscard]] Vec3 point(const Vec3& x) const { return to_array(rotation * to_vector(x) + translation); }
  [[nodiscard]] Vec3 unit(const Vec3& u) const { return to_array((rotation * to_vector(u)).normalized()); }

  Matrix<3> rotation;
  Vector3 translation;
};

}  // namespace rangeseg
