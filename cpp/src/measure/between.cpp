// Distances, angles and tolerance zones between two shapes.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <string>

#include "rangeseg/measure.hpp"
#include "surface/quadric.hpp"

namespace rangeseg {
namespace {

/// What places a shape, from the most to the least extended.
struct Feature {
  enum class Type : std::uint8_t { plane, line, point };

  Type type;
  UncertainVector place;
  UncertainVector way;
  Uncertainty uncertainty;

  /// Of a quantity with these gradients by the place and by the way.
  [[nodiscard]] double variance(const Vector3& by_place, const Vector3& by_way) const {
    return uncertainty.variance(by_place.transpose() * place.rates + by_way.transpose() * way.rates);
  }
};
using enum Feature::Type;

Feature feature_of(const Shape& shape) {
  Feature out{has_axis(kind_of(shape)) ? line : point, anchor(shape), direction(shape), Uncertainty(shape)};
  if (std::holds_alternative<Plane>(shape)) out.type = plane;
  if (const auto* quadric = std::get_if<Quadric>(&shape)) {
    const QuadricAnalysis analysis = analyse(*quadric);
    const auto& center = analysis.geometry.center;
    if (!center) {
      throw std::invalid_argument("this " + std::string(analysis.geometry.type) +
                                  " has no center or axis to measure from. Use its distance to points instead.");
    }
    out.place = {to_vector(*center), analysis.center_rates};
    out.way = analysis.axis.value_or(out.way);
    out.type = analysis.axis ? line : point;
  }
  return out;
}

/// The direction of a length. That of a zero length is any that runs across `way`.
Vector3 heading(const Vector3& v, const Vector3& way) {
  return v.squaredNorm() > 0 ? v.normalized() : Vector3(tangents(way).col(0));
}

/// The gap along a unit vector that is square to both features, between the places `s` along a and `t` along b.
Measurement gap(const Feature& a, const Feature& b, const Vector3& across, double s, double t) {
  return {std::abs(across.dot(b.place.value - a.place.value)),
          std::sqrt(a.variance(across, s * across) + b.variance(across, t * across))};
}

Measurement distance(const Feature& a, const Feature& b) {
  const Vector3 apart = b.place.value - a.place.value;
  const Vector3& u = a.way.value;
  const Vector3& v = b.way.value;
  if (a.type == plane) return {u.dot(apart), std::sqrt(a.variance(-u, apart) + b.variance(u, Vector3::Zero()))};
  if (a.type == point) return gap(a, b, heading(apart, Vector3::UnitZ()), 0, 0);

  const Vector3 common = u.cross(v);
  if (b.type == point || common.norm() < std::sin(kParallelAxes)) {
    return gap(a, b, heading(apart - u.dot(apart) * u, u), u.dot(apart), 0);
  }
  const Vector3 scaled = common / common.squaredNorm();
  return gap(a, b, common.normalized(), apart.cross(v).dot(scaled), apart.cross(u).dot(scaled));
}

/// The corners of a plane's outline, or the ends of an axis.
std::vector<Vec3> bounds_of(const Feature& face, const Patch& patch) {
  if (face.type == line && patch.ends) return {patch.ends->begin(), patch.ends->end()};
  if (face.type == plane && !patch.outline.empty()) return patch.outline;
  throw std::invalid_argument("the face must be a plane, cylinder or cone that has been measured on its points.");
}

/// From the lowest of some points to the highest.
Vector3 span_of(const std::vector<Vec3>& points, const Vector3& up) {
  const auto height = [&](const Vec3& p) { return up.dot(to_vector(p) - to_vector(points[0])); };
  const auto [low, high] = std::ranges::minmax(points, {}, height);
  return to_vector(high) - to_vector(low);
}

Measurement zone_width(const Shape& datum_shape, const Shape& face_shape, const Patch& patch, bool parallel) {
  const Feature datum = feature_of(datum_shape);
  const Feature face = feature_of(face_shape);
  if (datum.type == point)
    throw std::invalid_argument("a datum needs a normal or an axis: give a plane, cylinder, cone or torus.");
  if (std::holds_alternative<Torus>(face_shape)) {
    throw std::invalid_argument("a torus has no length along its axis to lie in a zone. Use angle instead.");
  }
  std::vector<Vec3> points = bounds_of(face, patch);
  // The zone is measured along the datum's normal or axis, or else across it, whichever way the face leans.
  const Vector3& u = datum.way.value;
  const Vector3& v = face.way.value;
  const bool is_along = parallel == (datum.type == plane);
  const Vector3 across = is_along ? u : heading(v - u.dot(v) * u, u);
  // Turning either of them by a small angle w changes the width by w . (span x across).
  const Vector3 lever = span_of(points, across).cross(across);
  if (face.type == plane && patch.extremes) points.insert(points.end(), patch.extremes->begin(), patch.extremes->end());
  return {across.dot(span_of(points, across)),
          std::sqrt(datum.variance(Vector3::Zero(), lever.cross(u)) + face.variance(Vector3::Zero(), lever.cross(v)))};
}

}  // namespace

Measurement parallelism(const Shape& datum, const Shape& face, const Patch& patch) {
  return zone_width(datum, face, patch, true);
}

Measurement squareness(const Shape& datum, const Shape& face, const Patch& patch) {
  return zone_width(datum, face, patch, false);
}

Measurement distance(const Shape& a, const Shape& b) {
  const Feature first = feature_of(a);
  const Feature second = feature_of(b);
  return first.type <= second.type ? distance(first, second) : distance(second, first);
}

Measurement angle(const Shape& a, const Shape& b) {
  const Feature first = feature_of(a);
  const Feature second = feature_of(b);
  if (first.type == point || second.type == point) {
    throw std::invalid_argument("an angle needs planes, cylinders, cones or tori: this surface has no normal or axis.");
  }
  const Vector3& u = first.way.value;
  const Vector3& v = second.way.value;
  const Vector3 hinge = heading(u.cross(v), u);
  const bool planes = first.type == plane && second.type == plane;
  const double between = std::atan2(u.cross(v).norm(), planes ? u.dot(v) : std::abs(u.dot(v)));
  return {
      first.type == second.type ? between : std::numbers::pi / 2 - between,
      std::sqrt(first.variance(Vector3::Zero(), hinge.cross(u)) + second.variance(Vector3::Zero(), hinge.cross(v)))};
}

}  // namespace rangeseg
