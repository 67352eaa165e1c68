#pragma once

#include "base/linear.hpp"
#include "rangeseg/surface.hpp"

// Alignment works in single precision. Each input is taken from an anchor amid its points, so that site coordinates
// lose no digits.

namespace rangeseg::align {

using Vector3f = Eigen::Vector3f;
using Matrix3f = Eigen::Matrix3f;

struct Rigid {
  Matrix3f turn = Matrix3f::Identity();
  Vector3f shift = Vector3f::Zero();

  Vector3f operator()(const Vector3f& x) const { return turn * x + shift; }
  /// First `other`, then this.
  Rigid operator*(const Rigid& other) const { return {turn * other.turn, (*this)(other.shift)}; }
  [[nodiscard]] Rigid inverse() const { return {turn.transpose(), -(turn.transpose() * shift)}; }
};

struct Ball {
  Vector3f center = Vector3f::Zero();
  float radius = 0;

  [[nodiscard]] bool holds(const Vector3f& x) const { return (x - center).squaredNorm() < square(radius); }
};

/// A turn about `pivot` by the first three values, then a shift by the last three.
[[nodiscard]] Rigid small_motion(const Vector<6>& step, const Vector3f& pivot);

/// How fast a place moves along a normal with each value of a small motion about the origin.
[[nodiscard]] inline Vector<6> rates(const Vector3f& place, const Vector3f& normal) {
  Vector<6> row;
  row << place.cross(normal).cast<double>(), normal.cast<double>();
  return row;
}

/// About how far apart two poses put the points of a ball.
[[nodiscard]] inline float gap(const Rigid& a, const Rigid& b, const Ball& ball) {
  return std::sqrt((a(ball.center) - b(ball.center)).squaredNorm() +
                   (a.turn - b.turn).squaredNorm() * square(ball.radius) / 6);
}

/// Between the inputs' own frames, for a motion between the anchors `from` and `to`; and back.
[[nodiscard]] Pose to_pose(const Rigid& motion, const Vector3& from, const Vector3& to);
[[nodiscard]] Rigid to_rigid(const Pose& pose, const Vector3& from, const Vector3& to);

/// The rows are a unit vector and two across it, right-handed.
[[nodiscard]] Matrix3f frame_about(const Vector3f& unit);

}  // namespace rangeseg::align
