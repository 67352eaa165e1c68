#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "align/rigid.hpp"

namespace rangeseg::align {

/// Where a sensor was: at `origin` or, if its rays are parallel, infinitely far against `direction`.
struct Eye {
  Vector3f origin = Vector3f::Zero();
  std::optional<Vector3f> direction = {};

  /// From a place, of any length.
  [[nodiscard]] Vector3f toward(const Vector3f& place) const {
    return direction ? Vector3f(-*direction) : Vector3f(origin - place);
  }
  /// The same as a unit vector.
  [[nodiscard]] Vector3f from(const Vector3f& place) const { return toward(place).normalized(); }
  [[nodiscard]] Eye moved(const Rigid& motion) const {
    return {motion(origin), direction ? std::optional<Vector3f>(motion.turn * *direction) : std::nullopt};
  }
};

/// The space that a sensor saw through, for any pattern of rays.
class Sight {
 public:
  /// `points` is a row-major grid, or in any order if `columns` is 0. NaN is no return.
  Sight(std::span<const Vector3f> points, int columns, const Eye& eye);

  [[nodiscard]] const Eye& eye() const { return eye_; }

  /// How far a place lies before every return round its ray. NaN where that ray had no return, which says nothing.
  [[nodiscard]] float clearance(const Vector3f& place) const {
    const Vector3f seen = project(place);
    const float column = (seen.x() - corner_.x()) * per_length_;
    const float row = (seen.y() - corner_.y()) * per_length_;
    if (!(column >= 0 && row >= 0 && column < static_cast<float>(columns_) && row < static_cast<float>(rows_)))
      return std::numeric_limits<float>::quiet_NaN();
    return nearest_[static_cast<int>(row) * columns_ + static_cast<int>(column)] - seen.z();
  }

 private:
  /// Two coordinates of a place's ray, and its range. Rays from a point are mapped by Lambert's equal-area projection,
  /// which suits a narrow camera and a full sphere alike.
  [[nodiscard]] Vector3f project(const Vector3f& place) const {
    const Vector3f x = frame_ * (place - eye_.origin);
    if (eye_.direction) return {x.y(), x.z(), x.x()};
    const float range = x.norm();
    const float scale = std::sqrt(2 / (range * (range + x.x())));
    return {scale * x.y(), scale * x.z(), range};
  }

  Eye eye_;
  Matrix3f frame_;
  Eigen::Vector2f corner_ = Eigen::Vector2f::Zero();
  float per_length_ = 0;
  int rows_ = 0;
  int columns_ = 0;
  /// The least range in the 3 x 3 cells round each.
  std::vector<float> nearest_;
};

}  // namespace rangeseg::align
