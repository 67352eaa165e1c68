#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <variant>

#include "rangeseg/image.hpp"

// Lengths are in the unit of the input and angles in radians. Covariances are row-major.
//
// A unit vector u errs by two small tilts (t1, t2): u + t1 b1 + t2 b2, with (b1, b2) = tangent_basis(u).

namespace rangeseg {

/// In the order of the alternatives of Shape, simplest first.
enum class Kind : std::uint8_t { plane, sphere, cylinder, cone, quadric };

template <std::size_t N>
using Covariance = std::array<double, N * N>;

/// normal . (x - center) = 0.
struct Plane {
  /// On the plane, in the middle of the part seen.
  Vec3 center;
  /// Unit, toward the sensor.
  Vec3 normal;
  /// Of (t1, t2, shift of `center` along the normal).
  Covariance<3> covariance;
};

struct Sphere {
  Vec3 center;
  double radius;
  /// Seen from outside.
  bool convex;
  /// Of (x, y, z, radius).
  Covariance<4> covariance;
};

struct Cylinder {
  /// On the axis, in the middle of the part seen.
  Vec3 center;
  Vec3 axis;
  double radius;
  bool convex;
  /// Of (shift of `center` along b1, along b2, t1, t2, radius).
  Covariance<5> covariance;
};

struct Cone {
  Vec3 apex;
  /// Unit, from the apex into the cone.
  Vec3 axis;
  double half_angle;
  bool convex;
  /// Of (apex x, y, z, t1, t2, half_angle).
  Covariance<6> covariance;
};

/// a11 x^2 + a22 y^2 + a33 z^2 + a12 xy + a13 xz + a23 yz + normal . (x, y, z) = 0, with (x, y, z) taken from `point`.
struct Quadric {
  /// On the surface, in the middle of the part seen.
  Vec3 point;
  /// Unit, at `point`, toward the sensor.
  Vec3 normal;
  /// (a11, a22, a33, a12, a13, a23), in 1 / length.
  std::array<double, 6> form;
  /// Of (the six of `form`, t1, t2, shift of `point` along the normal), with the origin of the equation held.
  Covariance<9> covariance;
};

using Shape = std::variant<Plane, Sphere, Cylinder, Cone, Quadric>;

/// A shape and the evidence for it.
struct Surface {
  Shape shape;
  /// Its number in the label image, from 1; 0 for a fit to loose points.
  int label = 0;
  /// How many pixels or points it holds.
  std::size_t pixels = 0;
  /// The root mean square of their distances from it.
  double rms = 0;

  [[nodiscard]] Kind kind() const { return static_cast<Kind>(shape.index()); }
};

/// Two unit vectors across a unit vector u, as in GTSAM: b1 = unit(u x e) and b2 = u x b1, where e is the
/// coordinate axis of u's smallest component.
[[nodiscard]] std::array<Vec3, 2> tangent_basis(const Vec3& u);

}  // namespace rangeseg
