#pragma once

#include <array>

#include "fit/sensor.hpp"
#include "shapes/model.hpp"
#include "sources/image/grid/grid.hpp"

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
struct Probe {
  /// Rays count as meeting it no more obliquely than at the cosine `limb` times that at the model's own point.
  Probe(const Model& model, const Grid& grid, double limb = 0)
      : flat(model.kind == Kind::plane), bent(!is_quadric(model.kind)) {
    const Vector3 n = model.normal();
    const double height = n.dot(model.point);
    slopes = floats(grid.central ? Vector3(n / height) : Vector3(Vector3(-n.x(), -n.y(), height) / n.z()));
    grazing = static_cast<float>(limb * std::abs(toward(grid.sensor(), model.point).dot(n)));
    point = floats(model.point);
    normal = floats(n);
    form = form_floats(model.form);
    ruling = floats(model.frame.col(0));
    across = floats(model.frame.col(1));
    bend = floats(model.bend);
    curvature = static_cast<float>(model.curvature);
    squared_bend = static_cast<float>(model.bend.squaredNorm());
  }

  bool flat;
  bool bent;
  /// How fast the equation changes along a ray at the steepest incidence that counts.
  float grazing;
  /// A plane is w = slopes . ray.
  std::array<float, 3> slopes;
  std::array<float, 3> point;
  std::array<float, 3> normal;
  std::array<float, 6> form;
  /// A torus has these in place of the form.
  std::array<float, 3> ruling;
  std::array<float, 3> across;
  std::array<float, 3> bend;
  float curvature;
  float squared_bend;
};

}  // namespace rangeseg
