// Where planes meet, and the shapes that stand for lines and points.

#include <cmath>
#include <stdexcept>

#include "base/statistics.hpp"
#include "rangeseg/measure.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg {
namespace {

/// Of the angle between two planes, or a line and a plane.
bool is_oblique(const Measurement& angle) { return is_significant(std::sin(angle.value), angle.std); }

/// How far a plane moves along its normal at a place.
Rates<1> shift_rates(const Plane& plane, const Vector3& place) {
  const UncertainVector center = anchor(plane);
  const UncertainVector normal = direction(plane);
  return normal.value.transpose() * center.rates - (place - center.value).transpose() * normal.rates;
}

/// Adds the covariance of the first rows that a plane's errors give.
template <std::size_t Entries>
void add_errors(const Plane& plane, const Rates<kMaxFreedom>& rates, std::array<double, Entries>& covariance) {
  std::array<double, Entries> part = {};
  Uncertainty(plane).propagate(rates, part);
  for (std::size_t k = 0; k < Entries; ++k) covariance[k] += part[k];
}

struct Intersection {
  Vector3 place;
  /// Column k: how it moves with a shift of plane k.
  Matrix<3> moves;
};

Intersection intersect(const std::array<Plane, 3>& planes) {
  const Vector3 origin = to_vector(planes[0].center);
  Matrix<3> normals;
  Vector3 heights;
  for (int k = 0; k < 3; ++k) {
    normals.row(k) = to_vector(planes[k].normal);
    heights[k] = normals.row(k).dot(to_vector(planes[k].center) - origin);
  }
  const Matrix<3> moves = normals.inverse();
  return {origin + moves * heights, moves};
}

/// With one more parameter, which has no error.
template <int Size>
Covariance<Size + 1> padded(const Covariance<Size>& covariance) {
  Covariance<Size + 1> out = {};
  Matrix<Size + 1>::Map(out.data()).template topLeftCorner<Size, Size>() = Matrix<Size>::Map(covariance.data());
  return out;
}

}  // namespace

Edge edge(const Plane& a, const Plane& b) {
  if (!is_oblique(angle(a, b))) {
    throw std::invalid_argument(
        "the planes are parallel within their uncertainty, so they have no edge. Take their distance.");
  }
  const Vector3 axis = to_vector(a.normal).cross(to_vector(b.normal)).normalized();
  const Plane section = {to_array((to_vector(a.center) + to_vector(b.center)) / 2), to_array(axis), {}};
  const std::array planes = {a, b, section};
  const auto [center, moves] = intersect(planes);
  Edge out = {to_array(center), to_array(axis), {}};
  for (int k = 0; k < 2; ++k) {
    const Vector<2> across = tangents(axis).transpose() * moves.col(k);
    Rates<kMaxFreedom> rates = Rates<kMaxFreedom>::Zero();
    rates.topRows<2>() = across * shift_rates(planes[k], center);
    rates.middleRows<2>(2) = -across * (axis.transpose() * direction(planes[k]).rates);
    add_errors(planes[k], rates, out.covariance);
  }
  return out;
}

Corner corner(const Plane& a, const Plane& b, const Plane& c) {
  if (!is_oblique(angle(a, b)) || !is_oblique(angle(as_shape(edge(a, b)), c))) {
    throw std::invalid_argument(
        "the planes all run along one direction, within their uncertainty, so they have no corner.");
  }
  const std::array planes = {a, b, c};
  const auto [center, moves] = intersect(planes);
  Corner out = {to_array(center), {}};
  for (int k = 0; k < 3; ++k) {
    Rates<kMaxFreedom> rates = Rates<kMaxFreedom>::Zero();
    rates.topRows<3>() = moves.col(k) * shift_rates(planes[k], center);
    add_errors(planes[k], rates, out.covariance);
  }
  return out;
}

Shape as_shape(const Edge& edge) { return Cylinder{edge.center, edge.axis, 0, true, padded<4>(edge.covariance)}; }
Shape as_shape(const Corner& corner) { return Sphere{corner.center, 0, true, padded<3>(corner.covariance)}; }
Shape as_shape(const Hole& hole) { return Sphere{hole.center, hole.radius, false, hole.covariance}; }

}  // namespace rangeseg
