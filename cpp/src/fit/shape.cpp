#include "fit/shape.hpp"

#include <cmath>

namespace rangeseg {
namespace {

/// How a vector changes with the model's parameters.
using Change = Matrix<3, kMaxFreedom>;
using Row = Matrix<1, kMaxFreedom>;

enum Parameter : std::uint8_t { kShift, kTiltU, kTiltV, kCurvature, kSpin, kSlope };

/// An estimate in the user's coordinates, with the derivatives that every kind needs.
struct Placed {
  Placed(const Estimate& estimate, const Placement& placement)
      : covariance(estimate.covariance),
        point(placement.apply(estimate.model.point)),
        frame(placement.rotation * estimate.model.frame),
        u(frame.col(0)),
        n(frame.col(2)),
        curvature(estimate.model.curvature / placement.scale),
        slope(estimate.model.slope),
        d_shift(placement.scale * Row::Unit(kShift)),
        d_curvature(Row::Unit(kCurvature) / placement.scale),
        d_normal(u * Row::Unit(kTiltU) + frame.col(1) * Row::Unit(kTiltV)),
        d_ruling(frame.col(1) * Row::Unit(kSpin) - n * Row::Unit(kTiltU)) {}

  template <int Size>
  [[nodiscard]] Covariance<Size> propagate(const Matrix<Size, kMaxFreedom>& jacobian) {
    to_shape.topRows<Size>() = jacobian;
    const Matrix<Size> square = jacobian.template leftCols<Size>();
    const Matrix<Size> half = square.lazyProduct(covariance.topLeftCorner<Size, Size>());
    const Matrix<Size> whole = half.lazyProduct(square.transpose());
    Covariance<Size> result;
    Eigen::Map<Matrix<Size>>(result.data()) = (whole + whole.transpose()) / 2;
    return result;
  }

  /// The center of curvature.
  [[nodiscard]] Vector3 center() const { return point - n / curvature; }
  [[nodiscard]] Change d_center() const {
    return n * (d_shift + d_curvature / square(curvature)) - d_normal / curvature;
  }
  [[nodiscard]] Row d_radius() const { return -d_curvature / (curvature * std::abs(curvature)); }

  StepMatrix covariance;
  Vector3 point;
  Matrix<3> frame;
  Vector3 u;
  Vector3 n;
  double curvature;
  double slope;
  Row d_shift;
  Row d_curvature;
  Change d_normal;
  Change d_ruling;
  /// The derivatives that propagate() was last given.
  StepMatrix to_shape = StepMatrix::Identity();
};

/// The parts of a change that lie along the tangent basis of `unit`.
Matrix<2, kMaxFreedom> across(const Vector3& unit, const Change& change) {
  const auto [first, second] = tangent_basis(to_array(unit));
  Matrix<2, kMaxFreedom> parts;
  parts << to_vector(first).transpose().lazyProduct(change), to_vector(second).transpose().lazyProduct(change);
  return parts;
}

Plane plane_of(Placed& p) {
  Matrix<3, kMaxFreedom> jacobian;
  jacobian << across(p.n, p.d_normal), p.d_shift;
  return {to_array(p.point), to_array(p.n), p.propagate(jacobian)};
}

Sphere sphere_of(Placed& p) {
  Matrix<4, kMaxFreedom> jacobian;
  jacobian << p.d_center(), p.d_radius();
  return {to_array(p.center()), 1 / std::abs(p.curvature), p.curvature > 0, p.propagate(jacobian)};
}

Cylinder cylinder_of(Placed& p) {
  // Either way along the axis would do. Its largest component is made positive, so that repeated scans agree.
  const double sense = p.u.maxCoeff() >= -p.u.minCoeff() ? 1 : -1;
  const Vector3 axis = sense * p.u;
  Matrix<5, kMaxFreedom> jacobian;
  jacobian << across(axis, p.d_center()), across(axis, sense * p.d_ruling), p.d_radius();
  return {to_array(p.center()), to_array(axis), 1 / std::abs(p.curvature), p.curvature > 0, p.propagate(jacobian)};
}

Cone cone_of(Placed& p) {
  const Row d_slope = Row::Unit(kSlope);
  const double slant = 1 / (p.curvature * p.slope);
  const Row d_slant = -slant * (p.d_curvature / p.curvature + d_slope / p.slope);
  const double to_unit = std::copysign(1 / std::sqrt(1 + square(p.slope)), slant);
  const Vector3 axis = to_unit * (p.u - p.slope * p.n);
  Matrix<6, kMaxFreedom> jacobian;
  jacobian << p.n * p.d_shift - slant * p.d_ruling - p.u * d_slant,
      across(axis, to_unit * (p.d_ruling - p.slope * p.d_normal - p.n * d_slope)),
      std::copysign(square(to_unit), p.slope) * d_slope;
  return {to_array(p.point - slant * p.u), to_array(axis), std::atan(std::abs(p.slope)), p.curvature > 0,
          p.propagate(jacobian)};
}

Quadric quadric_of(Placed& p, const Model& model, const Placement& placement) {
  const Matrix<3> form = placement.rotation * model.form * placement.rotation.transpose() / placement.scale;
  const Model placed{.kind = Kind::quadric, .frame = p.frame, .form = form};
  Matrix<9, kMaxFreedom> jacobian;
  jacobian << placed.jacobian(Vector3::Zero()).topRows<6>() / placement.scale, across(p.n, p.d_normal), p.d_shift;
  const Terms t = placed.coefficients(Vector3::Zero());
  return {to_array(p.point), to_array(p.n), {t[0], t[1], t[2], t[3], t[4], t[5]}, p.propagate(jacobian)};
}

// Models of each shape in the user's coordinates.

Vector3 away_from_axis(const Vector3& offset, const Vector3& axis) {
  const Vector3 radial = offset - axis * axis.dot(offset);
  return radial.squaredNorm() > 0 ? radial.normalized() : axis.unitOrthogonal();
}

Model seen(const Model& outside, bool convex) { return convex ? outside : outside.flipped(); }

Model held(const Plane& plane, const Vector3& near) {
  const Vector3 normal = to_vector(plane.normal);
  return Model::plane(near - normal * normal.dot(near - to_vector(plane.center)), normal);
}

Model held(const Sphere& sphere, const Vector3& near) {
  const Vector3 offset = near - to_vector(sphere.center);
  const Vector3 out = offset.squaredNorm() > 0 ? offset.normalized() : Vector3::UnitZ();
  const Vector3 point = to_vector(sphere.center) + sphere.radius * out;
  return seen(Model::simple(Kind::sphere, point, out, out.unitOrthogonal(), 1 / sphere.radius), sphere.convex);
}

Model held(const Cylinder& cylinder, const Vector3& near) {
  const Vector3 axis = to_vector(cylinder.axis);
  const Vector3 offset = near - to_vector(cylinder.center);
  const Vector3 out = away_from_axis(offset, axis);
  const Vector3 point = to_vector(cylinder.center) + axis * axis.dot(offset) + cylinder.radius * out;
  return seen(Model::simple(Kind::cylinder, point, out, axis, 1 / cylinder.radius), cylinder.convex);
}

Model held(const Cone& cone, const Vector3& near) {
  const Vector3 axis = to_vector(cone.axis);
  const Vector3 offset = near - to_vector(cone.apex);
  const Vector3 out = away_from_axis(offset, axis);
  const Vector3 ruling = std::cos(cone.half_angle) * axis + std::sin(cone.half_angle) * out;
  const Vector3 normal = std::cos(cone.half_angle) * out - std::sin(cone.half_angle) * axis;
  const double slant = offset.norm();
  const double slope = std::tan(cone.half_angle);
  return seen(
      Model::simple(Kind::cone, to_vector(cone.apex) + slant * ruling, normal, ruling, 1 / (slant * slope), slope),
      cone.convex);
}

Model held(const Quadric& quadric, const Vector3& /*near*/) {
  Terms t;
  t << Eigen::Map<const Vector<6>>(quadric.form.data()), to_vector(quadric.normal), 0;
  const Vector3 point = to_vector(quadric.point);
  return Model::quadric(t, point, point).value_or(Model{});
}

Shape convert(Placed& placed, const Model& model, const Placement& placement) {
  switch (model.kind) {
    case Kind::plane:
      return plane_of(placed);
    case Kind::sphere:
      return sphere_of(placed);
    case Kind::cylinder:
      return cylinder_of(placed);
    case Kind::cone:
      return cone_of(placed);
    default:
      return quadric_of(placed, model, placement);
  }
}

// A point from which each shape's parameters are measured.

Vector3 anchor(const Plane& plane) { return to_vector(plane.center); }
Vector3 anchor(const Sphere& sphere) { return to_vector(sphere.center); }
Vector3 anchor(const Cylinder& cylinder) { return to_vector(cylinder.center); }
Vector3 anchor(const Quadric& quadric) { return to_vector(quadric.point); }
Vector3 anchor(const Cone& cone) {
  // The apex errs by the tilt of the axis times its distance from the points.
  const Eigen::Map<const Matrix<6>> covariance(cone.covariance.data());
  const double reach = std::sqrt(covariance.diagonal().head<3>().sum() / covariance.diagonal().tail<3>().sum());
  return to_vector(cone.apex) + reach * to_vector(cone.axis);
}

}  // namespace

Shape shape_of(const Estimate& estimate, const Placement& placement) {
  Placed placed(estimate, placement);
  return convert(placed, estimate.model, placement);
}

Estimate estimate_of(const Shape& shape) {
  Estimate estimate{model_of(shape, std::visit([](const auto& kind) { return anchor(kind); }, shape)),
                    StepMatrix::Zero()};
  Placed placed(estimate, {});
  convert(placed, estimate.model, {});
  const int size = freedom(estimate.model.kind);
  const Eigen::MatrixXd back = placed.to_shape.topLeftCorner(size, size).inverse();
  const Eigen::Map<const Eigen::MatrixXd> own(covariance(shape).data(), size, size);
  estimate.covariance.topLeftCorner(size, size) = back.lazyProduct(own).eval().lazyProduct(back.transpose());
  return estimate;
}

Model model_of(const Shape& shape, const Vector3& near, const Placement& placement) {
  const Model model = std::visit([&](const auto& kind) { return held(kind, placement.apply(near)); }, shape);
  const Matrix<3> back = placement.rotation.transpose();
  return {model.kind,
          placement.undo(model.point),
          back * model.frame,
          back * model.form * placement.rotation * placement.scale,
          model.curvature * placement.scale,
          model.slope};
}

}  // namespace rangeseg
