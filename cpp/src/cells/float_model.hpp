#pragma once

#include <array>

#include "shapes/model.hpp"

namespace rangeseg {

inline std::array<float, 3> floats(const Vector3& v) {
  return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

/// xx, yy, zz, xy, xz, yz.
inline std::array<float, 6> form_floats(const Matrix<3>& form) {
  const Eigen::Matrix3f a = form.cast<float>();
  return {a(0, 0), a(1, 1), a(2, 2), a(0, 1), a(0, 2), a(1, 2)};
}

/// A surface in the single precision of the kernels.
struct FloatModel {
  explicit FloatModel(const Model& model)
      : flat(model.kind == Kind::plane),
        bent(!is_quadric(model.kind)),
        round(bent || model.kind == Kind::sphere || model.kind == Kind::cylinder),
        point(floats(model.point)),
        normal(floats(model.normal())),
        form(form_floats(model.form)),
        ruling(floats(model.frame.col(0))),
        across(floats(model.frame.col(1))),
        bend(floats(model.bend)),
        curvature(static_cast<float>(model.curvature)),
        squared_bend(static_cast<float>(model.bend.squaredNorm())),
        from_apex(floats(model.curvature * model.slope * (model.frame.col(0) - model.slope * model.normal()))) {}

  bool flat;
  bool bent;
  /// Whether it lies at one distance from a point, a line or a circle.
  bool round;
  std::array<float, 3> point;
  std::array<float, 3> normal;
  std::array<float, 6> form;
  /// A torus has these in place of the form.
  std::array<float, 3> ruling;
  std::array<float, 3> across;
  std::array<float, 3> bend;
  float curvature;
  float squared_bend;
  /// Its product with an offset from `point` is under -1 on a cone's mirror image.
  std::array<float, 3> from_apex;
};

}  // namespace rangeseg
