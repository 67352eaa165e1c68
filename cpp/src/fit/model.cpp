#include "fit/model.hpp"

#include <cmath>

namespace rangeseg {
namespace {

/// The coefficients about an origin of c + b . d + d' A d, where d = x - at.
EIGEN_ALWAYS_INLINE Terms expand(const Matrix<3>& a, const Vector3& b, double c, const Vector3& at) {
  const auto pull = [&](int k) { return a(k, 0) * at[0] + a(k, 1) * at[1] + a(k, 2) * at[2]; };
  const double x = pull(0), y = pull(1), z = pull(2);
  return make_terms({a(0, 0), a(1, 1), a(2, 2), 2 * a(0, 1), 2 * a(0, 2), 2 * a(1, 2), b[0] - 2 * x, b[1] - 2 * y,
                     b[2] - 2 * z, c + at[0] * (x - b[0]) + at[1] * (y - b[1]) + at[2] * (z - b[2])});
}

/// The symmetric matrix whose entries are entry(i, j).
template <class Entry>
EIGEN_ALWAYS_INLINE Matrix<3> symmetric(const Entry& entry) {
  Matrix<3> m;
  RANGESEG_UNROLL
  for (int j = 0; j < 3; ++j) {
    RANGESEG_UNROLL
    for (int i = 0; i <= j; ++i) m(i, j) = m(j, i) = entry(i, j);
  }
  return m;
}

Matrix<3> form_of(const Terms& t) {
  return symmetric([&](int i, int j) { return i == j ? t[i] : t[2 + i + j] / 2; });
}

/// The form of (a . d)(b . d).
EIGEN_ALWAYS_INLINE Matrix<3> product(const Vector3& a, const Vector3& b) {
  return symmetric([&](int i, int j) { return (a[i] * b[j] + a[j] * b[i]) / 2; });
}

/// A simple kind's form at a curvature of 2, from its lengthwise direction.
EIGEN_ALWAYS_INLINE Matrix<3> unit_form(const Vector3& axis) {
  return symmetric([&](int i, int j) { return (i == j ? 1 : 0) - axis[i] * axis[j]; });
}

/// The direction that a simple kind's form leaves out; none for a sphere.
Vector3 lengthwise(const Model& model) {
  return model.kind == Kind::sphere ? Vector3::Zero() : Vector3(model.frame.col(0) - model.slope * model.normal());
}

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
  // As the frame turns, only the lengthwise direction changes the form.
  const Vector3 axis = lengthwise(*this);
  const auto swing = [&](const Vector3& change) { return product(axis, -curvature * change); };
  jacobian.col(0) = expand(rigid, -2 * form * n, -1, at);
  jacobian.col(1) = expand(swing(-n - slope * u), u, 0, at);
  jacobian.col(2) = expand(swing(-slope * v), v, 0, at);
  jacobian.col(3) = bend(unit_form(axis) / 2);
  if (kind != Kind::sphere) jacobian.col(4) = bend(swing(v));
  if (kind == Kind::cone) jacobian.col(5) = bend(swing(-n));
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
