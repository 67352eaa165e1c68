#include "align/sliding.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <cmath>
#include <numbers>

namespace rangeseg::align {

using Eigen::MatrixXd;

LoosestMotion::LoosestMotion(std::span<const Contact> contacts) {
  for (const Contact& contact : contacts) middle_ += contact.place / static_cast<float>(contacts.size());
  Matrix<6> across = Matrix<6>::Zero();
  Matrix<3> spread = Matrix<3>::Zero();
  for (const Contact& contact : contacts) {
    // One normal from each scan: the square of either's noise would pass for a constraint.
    const Vector3f lever = contact.place - middle_;
    across += rates(lever, contact.normal) * rates(contact.other->place - middle_, contact.other->normal).transpose();
    spread += (lever * lever.transpose()).cast<double>();
  }
  Matrix<6> moved = Matrix<6>::Identity() * static_cast<double>(contacts.size());
  moved.topLeftCorner<3, 3>() = spread.trace() * Matrix<3>::Identity() - spread;
  const Eigen::LLT<MatrixXd> root(moved);
  if (root.info() != Eigen::Success) return;
  const MatrixXd half = root.matrixL().solve(MatrixXd((across + across.transpose()) / 2));
  const MatrixXd shares = root.matrixL().solve(MatrixXd(half.transpose()));
  radius_ = std::sqrt(spread.trace() / static_cast<double>(contacts.size()));
  motion_ = root.matrixU().solve(Eigen::SelfAdjointEigenSolver<MatrixXd>(shares).eigenvectors().col(0));

  // That motion is held if the two scans agree on where, and if that is more than a few stray samples.
  constexpr double kLeastCorrelation = 0.5, kLeastSamples = 3;
  double both = 0, each = 0;
  for (const Contact& contact : contacts) {
    const double own = rates(contact.place - middle_, contact.normal).dot(motion_);
    const double other = rates(contact.other->place - middle_, contact.other->normal).dot(motion_);
    both += own * other;
    each += (square(own) + square(other)) / 2;
  }
  is_free_ = !(both > kLeastCorrelation * each && both * static_cast<double>(contacts.size()) > kLeastSamples);
}

std::vector<Rigid> LoosestMotion::turns(int steps) const {
  /// In radii: the axis of a round part passes through it.
  constexpr double kFarthestAxis = 2;
  const Vector3 turn = motion_.head<3>(), shift = motion_.tail<3>();
  if (!(shift.norm() < kFarthestAxis * radius_ * turn.norm())) return {};
  const Vector3f pivot = middle_ + (turn.cross(shift) / turn.squaredNorm()).cast<float>();
  std::vector<Rigid> turns;
  for (int k = 1; k < steps; ++k) {
    const Matrix3f matrix =
        Eigen::AngleAxisd(2 * std::numbers::pi * k / steps, turn.normalized()).matrix().cast<float>();
    turns.push_back({matrix, pivot - matrix * pivot});
  }
  return turns;
}

}  // namespace rangeseg::align
