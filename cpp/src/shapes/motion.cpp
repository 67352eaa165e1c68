#include "shapes/motion.hpp"

#include <stdexcept>

#include "shapes/rules.hpp"

namespace rangeseg {
namespace {

/// Lets through a rotation that was printed with three decimals.
constexpr double kRigidTolerance = 3e-3;

}  // namespace

Motion::Motion(const Pose& pose) {
  const Eigen::Matrix<double, 4, 4, Eigen::RowMajor> matrix(pose.data());
  rotation = matrix.topLeftCorner<3, 3>();
  translation = matrix.topRightCorner<3, 1>();
  if (!matrix.allFinite()) throw std::invalid_argument("pose holds NaN or infinity.");
  if ((matrix.row(3) - Eigen::RowVector4d::UnitW()).norm() > kRigidTolerance) {
    throw std::invalid_argument("pose needs the last row (0, 0, 0, 1). If the translation is there, transpose it.");
  }
  const double skew = (rotation.transpose() * rotation - Matrix<3>::Identity()).cwiseAbs().maxCoeff();
  if (skew > kRigidTolerance || rotation.col(0).cross(rotation.col(1)).dot(rotation.col(2)) < 0) {
    throw std::invalid_argument("pose scales, shears or mirrors. Its upper left 3x3 block must be a rotation.");
  }
}

Matrix<2> Motion::turn(Vec3& u) const {
  const Matrix<3, 2> old_basis = rotation * tangents(to_vector(u));
  u = unit(u);
  return tangents(to_vector(u)).transpose() * old_basis;
}

Shape transformed(const Shape& shape, const Pose& pose) {
  Shape out = shape;
  Rates<kMaxFreedom> change = Rates<kMaxFreedom>::Identity();
  rules(shape).move(out, Motion(pose), change);
  std::visit([&](auto& s) { Uncertainty(shape).propagate(change, s.covariance); }, out);
  return out;
}

}  // namespace rangeseg
