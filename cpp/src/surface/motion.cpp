#include "surface/motion.hpp"

#include <stdexcept>

#include "surface/equation.hpp"

namespace rangeseg {
namespace {

/// Lets through a rotation that was printed with three decimals.
constexpr double kRigidTolerance = 3e-3;

using Change = Rates<kMostParameters>;

/// Turns a unit vector. Returns how tilts about the old one read in the basis of the new.
Matrix<2> turn(Vec3& unit, const Motion& motion) {
  const Matrix<3, 2> old_basis = motion.rotation * tangents(to_vector(unit));
  unit = motion.unit(unit);
  return tangents(to_vector(unit)).transpose() * old_basis;
}

void move(Plane& s, const Motion& motion, Change& change) {
  s.center = motion.point(s.center);
  change.block<2, 2>(0, 0) = turn(s.normal, motion);
}

void move(Sphere& s, const Motion& motion, Change& change) {
  s.center = motion.point(s.center);
  change.block<3, 3>(0, 0) = motion.rotation;
}

void move(Cylinder& s, const Motion& motion, Change& change) {
  s.center = motion.point(s.center);
  change.block<2, 2>(0, 0) = change.block<2, 2>(2, 2) = turn(s.axis, motion);
}

void move(Cone& s, const Motion& motion, Change& change) {
  s.apex = motion.point(s.apex);
  change.block<3, 3>(0, 0) = motion.rotation;
  change.block<2, 2>(3, 3) = turn(s.axis, motion);
}

void move(Quadric& s, const Motion& motion, Change& change) {
  const auto turned = [&](const Matrix<3>& a) { return form_terms(motion.rotation * a * motion.rotation.transpose()); };
  const Equation before(s);
  for (int j = 0; j < 6; ++j) change.block<6, 1>(0, j) = Vector<6>(turned(before.rates[j].a).data());
  s.form = turned(before.polynomial.a);
  s.point = motion.point(s.point);
  change.block<2, 2>(6, 6) = turn(s.normal, motion);
}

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

Shape transformed(const Shape& shape, const Pose& pose) {
  const Motion motion(pose);
  Shape out = shape;
  std::visit(
      [&](auto& s) {
        Change change = Change::Identity();
        move(s, motion, change);
        Uncertainty(shape).propagate(change, s.covariance);
      },
      out);
  return out;
}

}  // namespace rangeseg
