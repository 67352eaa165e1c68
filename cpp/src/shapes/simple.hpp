#pragma once

// What the plane, sphere, cylinder and cone share: Model gives them one set of parameters.

#include "shapes/rules.hpp"

namespace rangeseg {

/// A simple kind's form at a curvature of 2, from its lengthwise direction.
EIGEN_ALWAYS_INLINE Matrix<3> unit_form(const Vector3& axis) {
  return symmetric_matrix([&](int i, int j) { return (i == j ? 1 : 0) - axis[i] * axis[j]; });
}

/// The direction that a simple kind's form leaves out; none for a sphere.
inline Vector3 lengthwise(const Model& model) {
  return model.kind == Kind::sphere ? Vector3::Zero() : Vector3(model.frame.col(0) - model.slope * model.normal());
}

/// The derivative of the coefficients by a change of the form alone. `at` is the model's point, from their origin.
EIGEN_ALWAYS_INLINE Terms form_rate(const Matrix<3>& change, const Vector3& at) {
  return expanded_terms(change, Vector3::Zero(), 0, at);
}

/// How the form changes with the lengthwise direction, which is all of the frame that it depends on.
EIGEN_ALWAYS_INLINE Matrix<3> swung_form(const Model& model, const Vector3& change) {
  return product_form(lengthwise(model), -model.curvature * change);
}

/// The columns for the shift and the two tilts, with the form held.
EIGEN_ALWAYS_INLINE Jacobian flat_jacobian(const Model& model, const Vector3& at) {
  const Matrix<3> rigid = Matrix<3>::Zero();
  Jacobian jacobian = Jacobian::Zero();
  jacobian.col(Model::kShift) = expanded_terms(rigid, Vector3::Zero(), -1, at);
  jacobian.col(Model::kTiltU) = expanded_terms(rigid, model.frame.col(0), 0, at);
  jacobian.col(Model::kTiltV) = expanded_terms(rigid, model.frame.col(1), 0, at);
  return jacobian;
}

/// The columns for the shift, the two tilts and the curvature of a sphere, cylinder or cone.
EIGEN_ALWAYS_INLINE Jacobian curved_jacobian(const Model& model, const Vector3& at) {
  const Vector3 u = model.frame.col(0);
  const Vector3 v = model.frame.col(1);
  const Vector3 n = model.normal();
  Jacobian jacobian = Jacobian::Zero();
  jacobian.col(Model::kShift) = expanded_terms(Matrix<3>::Zero(), -2 * model.form * n, -1, at);
  jacobian.col(Model::kTiltU) = expanded_terms(swung_form(model, -n - model.slope * u), u, 0, at);
  jacobian.col(Model::kTiltV) = expanded_terms(swung_form(model, -model.slope * v), v, 0, at);
  jacobian.col(Model::kCurvature) = form_rate(unit_form(lengthwise(model)) / 2, at);
  return jacobian;
}

/// The rules of a kind that Model::simple makes.
class SimpleRules : public Rules {
 public:
  using Rules::Rules;

  [[nodiscard]] Model stepped(const Model& model, const Step& step) const final {
    using enum Model::Parameter;
    const Vector3 tilted = model.frame * Vector3(step[kTiltU], step[kTiltV], 1);
    const Vector3 spun = model.frame * Vector3(1, step[kSpin], -step[kTiltU]);
    return Model::simple(model.kind, model.point + step[kShift] * model.normal(), tilted, spun,
                         model.curvature + step[kCurvature], model.slope + step[kSlope]);
  }
};

/// 1 for a surface that is seen from outside, or else -1.
inline double side(bool convex) { return convex ? 1 : -1; }

inline Model seen(const Model& outside, bool convex) { return convex ? outside : outside.flipped(); }

/// The unit vector from an axis toward a point that is `offset` from it. On the axis, any such vector serves.
inline Vector3 away_from_axis(const Vector3& offset, const Vector3& axis) {
  const Vector3 radial = offset - axis * axis.dot(offset);
  return radial.squaredNorm() > 0 ? radial.normalized() : axis.unitOrthogonal();
}

/// For a sphere or cylinder: `radial` runs from the center or axis to x.
inline Projection project_on_round(const Vector3& x, const Vector3& radial, const Vector3& axis, double radius,
                                   bool convex) {
  const double length = radial.norm();
  const Vector3 out = length > 0 ? Vector3(radial / length) : axis.unitOrthogonal();
  return {x - (length - radius) * out, side(convex) * out, side(convex) * (length - radius)};
}

}  // namespace rangeseg
