#pragma once

// Between the fitters' Model and the user's Shape.

#include "shapes/model.hpp"

namespace rangeseg {

/// From working coordinates x to the user's: origin + scale * rotation * x.
struct Placement {
  Vector3 origin = Vector3::Zero();
  Matrix<3> rotation = Matrix<3>::Identity();
  double scale = 1;

  [[nodiscard]] Vector3 apply(const Vector3& x) const { return origin + scale * (rotation * x); }
  [[nodiscard]] Vector3 undo(const Vector3& x) const { return rotation.transpose() * (x - origin) / scale; }
};

/// An estimate in the parameters that users know. A cylinder's center is level with the model's point.
[[nodiscard]] Shape shape_of(const Estimate& estimate, const Placement& placement = {});

/// The way back from shape_of().
[[nodiscard]] Estimate estimate_of(const Shape& shape);

/// A shape as a model in working coordinates, held next to the working point `near` if it can be.
[[nodiscard]] Model model_of(const Shape& shape, const Vector3& near, const Placement& placement = {});

}  // namespace rangeseg
