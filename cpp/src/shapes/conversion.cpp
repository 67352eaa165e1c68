#include "shapes/conversion.hpp"

#include "shapes/rules.hpp"

namespace rangeseg {

Shape shape_of(const Estimate& estimate, const Placement& placement) {
  PlacedModel placed(estimate, placement);
  return rules(estimate.model.kind).shape_of(placed);
}

Estimate estimate_of(const Shape& shape) {
  Estimate estimate{model_of(shape, rules(shape).middle(shape)), StepMatrix::Zero()};
  PlacedModel placed(estimate, {});
  static_cast<void>(rules(shape).shape_of(placed));
  const int size = freedom(estimate.model.kind);
  const Eigen::MatrixXd back = placed.to_shape.topLeftCorner(size, size).inverse();
  const Eigen::Map<const Eigen::MatrixXd> own(covariance(shape).data(), size, size);
  estimate.covariance.topLeftCorner(size, size) = back.lazyProduct(own).eval().lazyProduct(back.transpose());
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
