#include "shapes/conversion.hpp"

#include "shapes/rules.hpp"

namespace rangeseg {
namespace {

/// By Gauss and Jordan, over the first `size` rows and columns. Eigen's is slow to compile.
StepMatrix inverse_of(StepMatrix matrix, int size) {
  StepMatrix inverse = StepMatrix::Identity();
  for (int k = 0; k < size; ++k) {
    int pivot = k;
    for (int row = k; row < size; ++row) pivot = std::abs(matrix(row, k)) > std::abs(matrix(pivot, k)) ? row : pivot;
    for (StepMatrix* side : {&inverse, &matrix}) side->row(k).swap(side->row(pivot));
    const Step column = matrix.col(k);
    for (StepMatrix* side : {&inverse, &matrix}) {
      side->row(k) /= column[k];
      for (int row = 0; row < size; ++row) side->row(row) -= (row == k ? 0 : column[row]) * side->row(k);
    }
  }
  return inverse;
}

}  // namespace

Shape shape_of(const Estimate& estimate, const Placement& placement) {
  PlacedModel placed(estimate, placement);
  return rules(estimate.model.kind).shape_of(placed);
}

Estimate estimate_of(const Shape& shape) {
  Estimate estimate{model_of(shape, rules(shape).middle(shape)), StepMatrix::Zero()};
  PlacedModel placed(estimate, {});
  static_cast<void>(rules(shape).shape_of(placed));
  const int size = freedom(estimate.model.kind);
  StepMatrix own = StepMatrix::Zero();
  for (int k = 0; k < size * size; ++k) own(k / size, k % size) = covariance(shape)[k];
  const StepMatrix back = inverse_of(placed.to_shape, size);
  estimate.covariance = back.lazyProduct(own).eval().lazyProduct(back.transpose());
  return estimate;
}

Model model_of(const Shape& shape, const Vector3& near, const Placement& placement) {
  const Model model = rules(shape).model_of(shape, placement.apply(near));
  const Matrix<3> back = placement.rotation.transpose();
  return {model.kind,
          placement.undo(model.point),
          back * model.frame,
          back * model.form * placement.rotation * placement.scale,
          model.curvature * placement.scale,
          model.slope,
          back * model.bend * placement.scale};
}

}  // namespace rangeseg
