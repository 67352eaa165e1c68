#include "align/rigid.hpp"

#include "shapes/motion.hpp"

namespace rangeseg::align {

Rigid small_motion(const Vector<6>& step, const Vector3f& pivot) {
  const Vector3f half = step.head<3>().cast<float>() / 2;
  const Matrix3f turn = Eigen::Quaternionf(1, half.x(), half.y(), half.z()).normalized().toRotationMatrix();
  return {turn, pivot - turn * pivot + step.tail<3>().cast<float>()};
}

Pose to_pose(const Rigid& motion, const Vector3& from, const Vector3& to) {
  const Matrix<3> turn = Eigen::Quaterniond(motion.turn.cast<double>()).normalized().toRotationMatrix();
  const Vector3 shift = to + motion.shift.cast<double>() - turn * from;
  Pose pose = {};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) pose[4 * row + column] = turn(row, column);
    pose[4 * row + 3] = shift[row];
  }
  pose.back() = 1;
  return pose;
}

Rigid to_rigid(const Pose& pose, const Vector3& from, const Vector3& to) {
  const Motion motion(pose);
  return {motion.rotation.cast<float>(), (motion.rotation * from + motion.translation - to).cast<float>()};
}

Matrix3f frame_about(const Vector3f& unit) {
  const Vector3f across = unit.unitOrthogonal();
  Matrix3f frame;
  frame.row(0) = unit;
  frame.row(1) = across;
  frame.row(2) = unit.cross(across);
  return frame;
}

}  // namespace rangeseg::align
