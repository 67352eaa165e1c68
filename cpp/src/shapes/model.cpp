#include "shapes/model.hpp"

#include <cmath>

#include "shapes/rules.hpp"
#include "shapes/simple.hpp"

namespace rangeseg {
namespace {

Matrix<3> frame_of(const Vector3& normal, const Vector3& ruling) {
  const Vector3 across = normal.cross(ruling);
  const Vector3 n = normal * (1 / normal.norm());
  const Vector3 v = across * (1 / across.norm());
  Matrix<3> frame;
  frame << v.cross(n), v, n;
  return frame;
}

}  // namespace

Model Model::plane(const Vector3& point, const Vector3& normal) {
  return {.point = point, .frame = frame_of(normal, normal.unitOrthogonal())};
}

Model Model::simple(Kind kind, const Vector3& point, const Vector3& normal, const Vector3& ruling, double curvature,
                    double slope) {
  Model model{.kind = kind,
              .point = point,
              .frame = frame_of(normal, ruling),
              .curvature = kind == Kind::plane ? 0 : curvature,
              .slope = kind == Kind::cone ? slope : 0};
  model.form = model.curvature / 2 * unit_form(lengthwise(model));
  return model;
}

std::optional<Model> Model::quadric(const Terms& coefficients, const Vector3& origin, const Vector3& near) {
  const Matrix<3> form = form_of(coefficients);
  const Vector3 start = near - origin;
  const Vector3 slope = coefficients.segment<3>(6) + 2 * form * start;
  const double steepness = slope.norm();
  const Vector3 way = slope / steepness;
  const double value = coefficients.dot(terms_of(start));
  const double reach = -2 * value / (steepness + std::sqrt(square(steepness) - 4 * value * way.dot(form * way)));
  const Vector3 gradient = slope + 2 * reach * form * way;
  if (!std::isnormal(gradient.squaredNorm())) return std::nullopt;
  Model model = plane(near + reach * way, gradient);
  model.kind = Kind::quadric;
  model.form = form / gradient.norm();
  return model;
}

Vector3 Model::direction() const {
  if (!has_axis(kind)) return normal();
  return (is_ruled(kind) ? lengthwise(*this) : frame.col(0).cross(bend)).normalized();
}

Model::Bending Model::bending() const {
  const Vector3 u = frame.col(0);
  const Vector3 v = frame.col(1);
  const double uu = u.dot(form * u);
  const double vv = v.dot(form * v);
  const double uv = 2 * u.dot(form * v);
  const double spread = std::copysign(std::sqrt(square(uu - vv) + square(uv)), uu + vv);
  // Two expressions of one eigenvector; the longer is the more exact.
  const Vector3 first = uv * u - (uu - vv + spread) * v;
  const Vector3 second = (uu - vv - spread) * u + uv * v;
  const Vector3 ruling = first.squaredNorm() > second.squaredNorm() ? first : second;
  return {uu + vv - spread, uu + vv + spread, ruling.squaredNorm() > 0 ? ruling.normalized() : u};
}

Terms Model::coefficients(const Vector3& origin) const { return expanded_terms(form, normal(), 0, point - origin); }

Jacobian Model::jacobian(const Vector3& origin) const { return rules(kind).jacobian(*this, point - origin); }

Model Model::stepped(const Step& step) const { return rules(kind).stepped(*this, step); }

StepMatrix Model::free_steps(const Held& held) const {
  StepMatrix steps = StepMatrix::Identity();
  if (held.curvature) steps.col(kCurvature).setZero();
  if (held.axis) rules(kind).hold_axis(*this, steps);
  return steps;
}

Model Model::aligned(const Vector3& axis) const { return rules(kind).aligned(*this, axis); }

bool Model::is_on_own_sheet(const Vector3& at) const { return rules(kind).is_on_own_sheet(*this, at); }

Vector3 Model::nearest_on_own_sheet(const Vector3& at) const { return rules(kind).nearest_on_own_sheet(*this, at); }

Model Model::as(Kind other) const { return other == kind ? *this : rules(other).start_from(*this); }

std::optional<Model> Model::held_near(const Vector3& near) const { return rules(kind).held_near(*this, near); }

Model Model::flipped() const {
  return {kind, point, frame * Vector3(1, -1, -1).asDiagonal(), -form, -curvature, -slope, bend};
}

}  // namespace rangeseg
