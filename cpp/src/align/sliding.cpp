#include "align/sliding.hpp"

#include <cmath>

#include "base/cholesky.hpp"
#include "base/numbers.hpp"

namespace rangeseg::align {
namespace {

/// The x of x' B x = 1 with the least x' A x, which must lie between -2 and 2. A - s B is positive definite for any s
/// below that, and its inverse just below is nearly x x'.
Vector<6> least_of(const Matrix<6>& a, const Matrix<6>& b) {
  constexpr int kHalvings = 32;
  double below = -2, step = 2;
  for (int k = 0; k < kHalvings; ++k, step /= 2) below += Cholesky<6>(a - (below + step) * b).succeeded() ? step : 0;
  const Matrix<6> inverse = Cholesky<6>(a - below * b).inverse();
  int longest = 0;
  inverse.diagonal().cwiseProduct(b.diagonal()).maxCoeff(&longest);
  const Vector<6> x = inverse.col(longest);
  return x / std::sqrt(x.dot(b * x));
}

}  // namespace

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
  if (!Cholesky<6>(moved).succeeded()) return;
  radius_ = std::sqrt(spread.trace() / static_cast<double>(contacts.size()));
  motion_ = least_of((across + across.transpose()) / 2, moved);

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
  // In radii: the axis of a round part passes through it.
  constexpr double kFarthestAxis = 2;
  const Vector3 turn = motion_.head<3>(), shift = motion_.tail<3>();
  if (!(shift.norm() < kFarthestAxis * radius_ * turn.norm())) return {};
  const Vector3f pivot = middle_ + (turn.cross(shift) / turn.squaredNorm()).cast<float>();
  std::vector<Rigid> turns;
  for (int k = 1; k < steps; ++k) {
    const Matrix3f matrix = Eigen::AngleAxisd(kTurn * k / steps, turn.normalized()).matrix().cast<float>();
    turns.push_back({matrix, pivot - matrix * pivot});
  }
  return turns;
}

}  // namespace rangeseg::align
