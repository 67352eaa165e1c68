#pragma once

#include "surface/equation.hpp"

namespace rangeseg {

/// The place on a shape that is nearest to a point.
struct Projection {
  /// From the shape's anchor.
  Vector3 place;
  /// Unit, toward the sensor's side.
  Vector3 normal;
  /// Of the point; positive on the sensor's side.
  double distance;
};

/// Drops points onto a shape, exactly.
class Projector {
 public:
  explicit Projector(const Shape& shape);

  /// `x` is taken from the shape's anchor, which is equation().origin.
  [[nodiscard]] Projection foot(const Vector3& x) const;
  [[nodiscard]] Vector3 local(const Vec3& point) const { return to_vector(point) - equation_.origin; }
  [[nodiscard]] const Equation& equation() const { return equation_; }

 private:
  [[nodiscard]] Projection on_quadric(const Vector3& x) const;
  [[nodiscard]] Projection on_cone(const Cone& cone, const Vector3& x) const;

  Shape shape_;
  Equation equation_;
  /// Of a quadric's form.
  Vector3 eigenvalues_ = Vector3::Zero();
  Matrix<3> eigenvectors_ = Matrix<3>::Identity();
  /// Of a cone's half angle.
  double sin_ = 0;
  double cos_ = 1;
};

/// The eigenvalues of a symmetric matrix, smallest first, and its eigenvectors as columns.
[[nodiscard]] std::pair<Vector3, Matrix<3>> principal_axes(const Matrix<3>& symmetric);

}  // namespace rangeseg
