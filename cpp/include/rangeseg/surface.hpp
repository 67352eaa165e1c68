#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "rangeseg/image.hpp"

// Lengths are in the unit of the input and angles in radians. Covariances are row-major. A parameter that the data
// cannot bound has an infinite variance, and so has all that depends on it.
//
// A unit vector u errs by two small tilts (t1, t2): u + t1 b1 + t2 b2, with (b1, b2) = tangent_basis(u).

namespace rangeseg {

/// In the order of the alternatives of Shape.
enum class Kind : std::uint8_t { plane, sphere, cylinder, cone, quadric, torus };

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

  bool operator==(const Plane&) const = default;
};

struct Sphere {
  Vec3 center;
  double radius;
  /// Seen from outside.
  bool convex;
  /// Of (x, y, z, radius).
  Covariance<4> covariance;

  bool operator==(const Sphere&) const = default;
};

struct Cylinder {
  /// On the axis, in the middle of the part seen.
  Vec3 center;
  Vec3 axis;
  double radius;
  bool convex;
  /// Of (shift of `center` along b1, along b2, t1, t2, radius).
  Covariance<5> covariance;

  bool operator==(const Cylinder&) const = default;
};

struct Cone {
  Vec3 apex;
  /// Unit, from the apex into the cone.
  Vec3 axis;
  double half_angle;
  bool convex;
  /// Of (apex x, y, z, t1, t2, half_angle).
  Covariance<6> covariance;

  bool operator==(const Cone&) const = default;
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

  bool operator==(const Quadric&) const = default;
};

/// hypot(rho - major_radius, z) = minor_radius, where z is the height along the axis and rho the distance from it.
struct Torus {
  Vec3 center;
  Vec3 axis;
  /// Of the ring. It may be less than `minor_radius`, and is negative for a barrel, whose profile has its center across
  /// the axis.
  double major_radius;
  /// Of the tube.
  double minor_radius;
  /// The tube is seen from outside.
  bool convex;
  /// Of (x, y, z, t1, t2, major_radius, minor_radius).
  Covariance<7> covariance;

  bool operator==(const Torus&) const = default;
};

using Shape = std::variant<Plane, Sphere, Cylinder, Cone, Quadric, Torus>;

/// A shape and the evidence for it.
struct Surface {
  Shape shape;
  /// Its number in the label image, from 1; 0 for a fit to loose points.
  int label = 0;
  /// How many pixels or points it holds.
  std::size_t pixels = 0;
  /// The root mean square of the distances from it, over the pixels or points of the final fit.
  double rms = 0;

  [[nodiscard]] Kind kind() const { return static_cast<Kind>(shape.index()); }
  bool operator==(const Surface&) const = default;
};

/// Two unit vectors across a unit vector u, as in GTSAM: b1 = unit(u x e) and b2 = u x b1, where e is the
/// coordinate axis of u's smallest component.
[[nodiscard]] std::array<Vec3, 2> tangent_basis(const Vec3& u);

/// "plane", "sphere", "cylinder", "cone", "quadric" or "torus".
[[nodiscard]] std::string_view name(Kind kind);

/// The shape's covariance, in the order that its struct gives.
[[nodiscard]] std::span<const double> covariance(const Shape& shape);

/// The standard deviation of a parameter: one value for each of its components.
struct Deviation {
  std::string_view name;
  std::vector<double> values;
};

/// Of each field that places the shape; also of a plane's "offset" and, where it has them, of a quadric's "center"
/// and "semi_axes". The norm of a unit vector's three values is the root mean square of the angle by which it errs.
[[nodiscard]] std::vector<Deviation> deviations(const Shape& shape);

/// The d of normal . x + d = 0.
[[nodiscard]] double offset(const Plane& plane);

/// Of (t1, t2, offset), the local coordinates of GTSAM's OrientedPlane3. It is not the noise of the plane's factor.
[[nodiscard]] Covariance<3> gtsam_covariance(const Plane& plane);

/// The noise of GTSAM's OrientedPlane3Factor that has this plane as its measurement. The factor's residual is the tilt
/// toward the measurement, in the basis of the predicted normal, then the predicted offset less the measured one.
///
/// That basis jumps where two components of the normal are equally small, so give the normal that the graph predicts
/// in the sensor's frame. By default it is the plane's own. Throws std::invalid_argument if it faces the other way.
[[nodiscard]] Covariance<3> gtsam_factor_covariance(const Plane& plane,
                                                    const std::optional<Vec3>& predicted_normal = {});

/// (a11, a22, a33, a12, a13, a23, v1, v2, v3, k) of
///
///   a11 x^2 + a22 y^2 + a33 z^2 + a12 xy + a13 xz + a23 yz + v1 x + v2 y + v3 z + k = 0,
///
/// whose left side is positive on the sensor's side. (x, y, z) is taken from `origin`: at site coordinates, give one
/// near the surface, or k cannot hold the digits that matter. Throws std::invalid_argument for a torus.
[[nodiscard]] std::array<double, 10> coefficients(const Shape& shape, const Vec3& origin = {});

/// The first nine coefficients, scaled so that k = 1: Eq. 1 and 2 of Wang et al. 2002.
struct UnitConstantForm {
  std::array<double, 9> theta;
  /// Its rank is the number of the shape's free parameters.
  Covariance<9> covariance;
};

/// Throws std::invalid_argument for a torus, or if the surface passes through `origin`, where k = 0.
[[nodiscard]] UnitConstantForm unit_constant_form(const Shape& shape, const Vec3& origin = {});

/// The exact distance of each point from the unbounded shape, positive on the sensor's side. NaN for a missing point.
[[nodiscard]] std::vector<double> signed_distance(const Shape& shape, std::span<const Vec3> points);

/// The standard deviation of the shape's own position along its normal, at its place nearest to each point.
[[nodiscard]] std::vector<double> distance_std(const Shape& shape, std::span<const Vec3> points);

/// A rigid motion as a row-major 4x4 matrix, with the translation in the last column.
using Pose = std::array<double, 16>;

/// The shape and its covariance after a motion. Throws std::invalid_argument unless the motion is rigid.
[[nodiscard]] Shape transformed(const Shape& shape, const Pose& pose);

/// What a quadric is, in its own frame. A term that its covariance cannot tell from zero counts as absent.
struct QuadricGeometry {
  /// "ellipsoid", "hyperboloid of one sheet", "hyperboloid of two sheets", "elliptic cone", "elliptic paraboloid",
  /// "hyperbolic paraboloid", "elliptic cylinder", "hyperbolic cylinder", "parabolic cylinder" or "plane".
  std::string_view type;
  /// A cone's is its apex; a cylinder's is on its axis, beside `point`. Paraboloids have none.
  std::optional<Vec3> center;
  /// The unit principal directions, right-handed, from the most curved to the least.
  std::array<Vec3, 3> axes;
  /// Along `axes`, so the shortest first. Infinite along a cylinder. Cones and paraboloids have none.
  std::optional<Vec3> semi_axes;
  /// Whether it bulges toward the sensor at `point`. Neither for a saddle.
  std::optional<bool> convex;
};

[[nodiscard]] QuadricGeometry geometry(const Quadric& quadric);

}  // namespace rangeseg
