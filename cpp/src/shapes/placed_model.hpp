#pragma once

#include <cmath>

#include "shapes/conversion.hpp"

namespace rangeseg {

/// An estimate in the user's coordinates, with the derivatives that every kind needs.
struct PlacedModel {
  /// How a vector, or a number, changes with the model's parameters.
  using Change = Matrix<3, kMaxFreedom>;
  using Row = Matrix<1, kMaxFreedom>;

  PlacedModel(const Estimate& estimate, const Placement& placement)
      : covariance(estimate.covariance),
        scale(placement.scale),
        form(placement.rotation * estimate.model.form * placement.rotation.transpose() / scale),
        point(placement.apply(estimate.model.point)),
        frame(placement.rotation * estimate.model.frame),
        u(frame.col(0)),
        n(frame.col(2)),
        curvature(estimate.model.curvature / placement.scale),
        slope(estimate.model.slope),
        bend(placement.rotation * estimate.model.bend / placement.scale),
        d_shift(placement.scale * Row::Unit(Model::kShift)),
        d_curvature(Row::Unit(Model::kCurvature) / placement.scale),
        d_normal(u * Row::Unit(Model::kTiltU) + frame.col(1) * Row::Unit(Model::kTiltV)),
        d_ruling(frame.col(1) * Row::Unit(Model::kSpin) - n * Row::Unit(Model::kTiltU)) {}

  template <int Size>
  [[nodiscard]] Covariance<Size> propagate(const Matrix<Size, kMaxFreedom>& jacobian) {
    to_shape.topRows<Size>() = jacobian;
    const Matrix<Size> square = jacobian.template leftCols<Size>();
    const Matrix<Size> half = square.lazyProduct(covariance.topLeftCorner<Size, Size>());
    const Matrix<Size> whole = half.lazyProduct(square.transpose());
    Covariance<Size> result;
    Eigen::Map<Matrix<Size>>(result.data()) = (whole + whole.transpose()) / 2;
    return result;
  }

  /// The center of curvature.
  [[nodiscard]] Vector3 center() const { return point - n / curvature; }
  [[nodiscard]] Change d_center() const {
    return n * (d_shift + d_curvature / square(curvature)) - d_normal / curvature;
  }
  [[nodiscard]] Row d_radius() const { return -d_curvature / (curvature * std::abs(curvature)); }

  StepMatrix covariance;
  double scale;
  Matrix<3> form;
  Vector3 point;
  Matrix<3> frame;
  Vector3 u;
  Vector3 n;
  double curvature;
  double slope;
  Vector3 bend;
  Row d_shift;
  Row d_curvature;
  Change d_normal;
  Change d_ruling;
  /// The derivatives that propagate() was last given.
  StepMatrix to_shape = StepMatrix::Identity();
};

/// The parts of a change that lie along the tangent basis of `unit`.
inline Matrix<2, kMaxFreedom> tilts_of(const Vector3& unit, const PlacedModel::Change& change) {
  const auto [first, second] = tangent_basis(to_array(unit));
  Matrix<2, kMaxFreedom> parts;
  parts << to_vector(first).transpose().lazyProduct(change), to_vector(second).transpose().lazyProduct(change);
  return parts;
}

}  // namespace rangeseg
