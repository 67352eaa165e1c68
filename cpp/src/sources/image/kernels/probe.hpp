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
    const Vector3 way = toward(grid.sensor(), model.point);
    pulled_way = floats(2 * model.form * way);
    slope = static_cast<float>(way.dot(n));
    way_bend = static_cast<float>(way.dot(model.form * way));
    grazing = static_cast<float>(limb) * std::abs(slope);
  }

  /// How fast the equation changes along a ray at the steepest incidence that counts.
  float grazing;
  /// A plane is w = slopes . ray.
  std::array<float, 3> slopes;
  /// For the way W from the model's point to the sensor: 2 A W, n . W and W' A W.
  std::array<float, 3> pulled_way;
  float slope;
  float way_bend;
};

}  // namespace rangeseg
