#include "fit/model.hpp"

#include <cmath>

namespace rangeseg {
namespace {

/// The coefficients about an origin of c + b . d + d' A d, where d = x - at.
Terms expand(const Matrix<3>& a, const Vector3& b, double c, const Vector3& at) {
  const Vector3 pull = a * at;
  const Vector3 linear = b - 2 * pull;
  return {a(0, 0),     a(1, 1),    a(2, 2),    2 * a(0, 1), 2 * a(0, 2),
          2 * a(1, 2), linear.x(), linear.y(), linear.z(),  c + at.dot(pull - b)};
}

Matrix<3> form_of(const Terms& t) {
  return Matrix<3>{{t[0], t[3] / 2, t[4] / 2}, {t[3] / 2, t[1], t[5] / 2}, {t[4] / 2, t[5] / 2, t[2]}};
}

/// The form of (a . d)(b . d).
Matrix<3> product(const Vector3& a, const Vector3& b) { return (a * b.transpose() + b * a.transpose()) / 2; }

/// A simple kind's form at a curvature of 2.
Matrix<3> unit_form(const Model& model) {
  if (model.kind == Kind::sphere) return Matrix<3>::Identity();
  const Vector3 axis = model.frame.col(0) - model.slope * model.normal();
  return Matrix<3>::Identity() - axis * axis.transpose();
}

Matrix<3> frame_of(const Vector3& normal, const Vector3& ruling) {
  Matrix<3> frame;
  frame.col(2) = normal.normalized();
  frame.col(1) = normal.cross(ruling).normalized();
  frame.col(0) = frame.col(1).cross(frame.col(2));
  return frame;
}

/// How a form changes as it turns about `axis`.
Matrix<3> turning(const Matrix<3>& form, const Vector3& axis) {
  const Matrix<3> half = -form.colwise().cross(axis);
  return half + half.transpose();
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
  model.form = model.curvature / 2 * unit_form(model);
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

Terms Model::coefficients(const Vector3& origin) const { return expand(form, normal(), 0, point - origin); }

Matrix<kTerms, kMaxFreedom> Model::jacobian(const Vector3& origin) const {
  const Vector3 at = point - origin;
  const Vector3 u = frame.col(0);
  const Vector3 v = frame.col(1);
  const Vector3 n = normal();
  const Matrix<3> rigid = Matrix<3>::Zero();
  const auto bend = [&](const Matrix<3>& change) { return expand(change, Vector3::Zero(), 0, at); };
  Matrix<kTerms, kMaxFreedom> jacobian = Matrix<kTerms, kMaxFreedom>::Zero();
  if (kind == Kind::plane || kind == Kind::quadric) {
    jacobian.leftCols<3>() << expand(rigid, Vector3::Zero(), -1, at), expand(rigid, u, 0, at), expand(rigid, v, 0, at);
    if (kind == Kind::quadric) {
      jacobian.rightCols<6>() << bend(product(u, u)), bend(product(v, v)), bend(product(n, n)), bend(product(u, v)),
          bend(product(u, n)), bend(product(v, n));
    }
    return jacobian;
  }
  jacobian.col(0) = expand(rigid, -2 * form * n, -1, at);
  jacobian.col(1) = expand(turning(form, v), u, 0, at);
  jacobian.col(2) = expand(turning(form, -u), v, 0, at);
  jacobian.col(3) = bend(unit_form(*this) / 2);
  if (kind != Kind::sphere) jacobian.col(4) = bend(turning(form, n));
  if (kind == Kind::cone) jacobian.col(5) = bend(curvature * product(u - slope * n, n));
  return jacobian;
}

Model Model::stepped(const Step& step) const {
  if (kind == Kind::quadric) {
    return quadric(coefficients(point) + jacobian(point).lazyProduct(step), point, point).value_or(*this);
  }
  const Vector3 tilted = frame * Vector3(step[1], step[2], 1);
  const Vector3 spun = frame * Vector3(1, step[4], -step[1]);
  return simple(kind, point + step[0] * normal(), tilted, spun, curvature + step[3], slope + step[5]);
}

Model Model::as(Kind other) const {
  if (other == kind) return *this;
  if (other == Kind::quadric) return {.kind = other, .point = point, .frame = frame, .form = form};
  if (other == Kind::plane) return {.point = point, .frame = frame};
  const auto [least, most, ruling] = bending();
  if (other == Kind::sphere) return simple(other, point, normal(), ruling, (least + most) / 2);
  return simple(other, point, normal(), ruling, most, most == 0 ? 0 : 2 * ruling.dot(form * normal()) / most);
}

std::optional<Model> Model::held_near(const Vector3& near) const {
  const std::optional<Model> general = quadric(coefficients(near), near, near);
  if (!general) return std::nullopt;
  return general->as(kind);
}

Model Model::flipped() const {
  return {kind, point, frame * Vector3(1, -1, -1).asDiagonal(), -form, -curvature, -slope};
}

}  // namespace rangeseg
