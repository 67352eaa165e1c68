#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "align/pyramid.hpp"

namespace rangeseg::align {

/// A residual of more standard deviations than this is no noise.
inline constexpr float kDeviations = 2.5F;
/// The residual, in standard deviations, whose weight in a refinement is a quarter.
inline constexpr float kRobustDeviations = 3;

/// A sample of one surface, moved into the frame of another, and the nearest sample there.
struct Contact {
  const Sample* own;
  Vector3f place;
  Vector3f normal;
  /// Null if none is within reach.
  const Sample* other;

  /// Along the mean of the two normals, the distance between two points of a sphere or cylinder is zero.
  [[nodiscard]] Vector3f mean_normal() const { return (normal + other->normal).normalized(); }
  [[nodiscard]] float residual() const { return mean_normal().dot(place - other->place); }
  [[nodiscard]] float variance() const { return own->variance + other->variance; }
  /// 1 for no residual, falling to 0 where noise no longer explains it. `slack` is a further error, of the pose.
  [[nodiscard]] float agreement(float slack = 0) const {
    if (other == nullptr) return 0;
    const Vector3f sum = normal + other->normal;
    const float limit = (square(kDeviations) * variance() + square(slack)) * sum.squaredNorm();
    return std::max(0.0F, 1 - square(square(sum.dot(place - other->place)) / limit));
  }
};

/// The weight of some samples, and the ways that they face.
struct Area {
  void add(const Vector3f& normal, float weight) {
    for (int k = 0; k < 3; ++k) normals.col(k) += weight * normal[k] * normal;
  }
  [[nodiscard]] float weight() const { return normals.trace(); }

  Matrix3f normals = Matrix3f::Zero();
};

/// How a surface's samples fare in another scan.
struct Tally {
  /// Those that face away from the other's sensor, and those that it could see if nothing else were in the way.
  Area averted;
  Area exposed;
  /// Of the exposed: those that lie on the other surface, and those well behind it, where an object may hide them.
  Area agreeing;
  Area hidden;
  /// The weight of those in space that the sensor saw through.
  float intruding = 0;

  /// The share that agrees, of the exposed samples, some of the averted, and this share of the hidden.
  ///
  /// It is lowered if their normals are less spread than those of the rest: one flat side of a box agrees with any
  /// plane, and says less than as much area from all of its sides.
  [[nodiscard]] float seen(float of_hidden = 1) const;
  [[nodiscard]] float free() const { return intruding > 0 ? intruding / exposed.weight() : 0; }
};

/// How a pose is refined.
struct Refinement {
  /// The first so many exposed samples are used.
  int samples = 0;
  int steps = 0;
  /// How far the pose may be off at first. It shrinks with each step.
  float slack = 0;
  /// The variances are taken this many times.
  float spread = 1;
};

/// A pose is worth nothing once a third of a body lies in empty space.
inline constexpr float kFreePenalty = 3;
/// Enough samples to measure a share to within 2%.
inline constexpr int kJudgedSamples = 600;

/// One surface laid over another, at a spacing or at the finest that both have.
class Overlay {
 public:
  static constexpr int kAll = std::numeric_limits<int>::max();

  Overlay(const Pyramid& moving, const Pyramid& fixed, float spacing);

  [[nodiscard]] const Level& moving() const { return *moving_; }
  [[nodiscard]] const Level& fixed() const { return *fixed_; }

  [[nodiscard]] Contact contact(const Sample& sample, const Rigid& pose) const {
    const Vector3f place = pose(sample.place), normal = pose.turn * sample.normal;
    return {&sample, place, normal, fixed_->nearest(place, normal)};
  }
  /// Whether the fixed surface's sensor saw through a place, by more than noise explains.
  [[nodiscard]] bool intrudes(const Contact& contact) const;

  /// Of the first `count` exposed samples, which stand for them all. `slack` is as for Contact::agreement.
  [[nodiscard]] Tally tally(const Rigid& pose, int count = kAll, float slack = 0) const;

  /// Iterated closest points, from point to plane.
  [[nodiscard]] Rigid refined(Rigid pose, const Refinement& how) const;

  /// Of the exposed samples that have another within reach.
  [[nodiscard]] std::vector<Contact> contacts(const Rigid& pose, int count = kAll) const;
  /// The variance of the residuals over the stated one, by their median.
  [[nodiscard]] float spread(const Rigid& pose) const;

 private:
  [[nodiscard]] bool is_clear(float clearance, const Contact& contact, float slack) const;

  const Level* moving_;
  const Level* fixed_;
  const Sight* sight_;
};

}  // namespace rangeseg::align
