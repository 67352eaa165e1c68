#pragma once

#include <array>

#include "fit/sensor.hpp"
#include "shapes/model.hpp"
#include "sources/image/grid/grid.hpp"

namespace rangeseg {

/// A surface in the single precision of the kernels.
struct Probe {
  /// Rays count as meeting it no more obliquely than at the cosine `limb` times that at the model's own point.
  Probe(const Model& model, const Grid& grid, double limb = 0) : flat(model.kind == Kind::plane) {
    const auto floats = [](const Vector3& v) {
      return std::array{static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
    };
    const Vector3 n = model.normal();
    const double height = n.dot(model.point);
    slopes = floats(grid.central ? Vector3(n / height) : Vector3(Vector3(-n.x(), -n.y(), height) / n.z()));
    grazing = static_cast<float>(limb * std::abs(toward(grid.sensor(), model.point).dot(n)));
    point = floats(model.point);
    normal = floats(n);
    const Eigen::Matrix3f a = model.form.cast<float>();
    form = {a(0, 0), a(1, 1), a(2, 2), a(0, 1), a(0, 2), a(1, 2)};
  }

  bool flat;
  /// How fast the equation changes along a ray at the steepest incidence that counts.
  float grazing;
  /// A plane is w = slopes . ray.
  std::array<float, 3> slopes;
  std::array<float, 3> point;
  std::array<float, 3> normal;
  /// xx, yy, zz, xy, xz, yz.
  std::array<float, 6> form;
};

}  // namespace rangeseg
