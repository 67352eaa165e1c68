#pragma once

#include <array>

#include "cells/float_model.hpp"
#include "fit/sensor.hpp"
#include "sources/image/grid/grid.hpp"

namespace rangeseg {

/// A surface as the rays of a grid meet it.
struct Probe : FloatModel {
  /// Rays count as meeting it no more obliquely than at the cosine `limb` times that at the model's own point.
  Probe(const Model& model, const Grid& grid, double limb = 0) : FloatModel(model) {
    const Vector3 n = model.normal();
    const double height = n.dot(model.point);
    slopes = floats(grid.central ? Vector3(n / height) : Vector3(Vector3(-n.x(), -n.y(), height) / n.z()));
    grazing = static_cast<float>(limb * std::abs(toward(grid.sensor(), model.point).dot(n)));
  }

  /// How fast the equation changes along a ray at the steepest incidence that counts.
  float grazing;
  /// A plane is w = slopes . ray.
  std::array<float, 3> slopes;
};

}  // namespace rangeseg
