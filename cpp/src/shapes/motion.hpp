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
  /// Turns a unit vector. Returns how tilts about the old one read in the basis of the new.
  Matrix<2> turn(Vec3& u) const;

  Matrix<3> rotation;
  Vector3 translation;
};

}  // namespace rangeseg
