#pragma once

#include <limits>

#include "align/pyramid.hpp"

namespace rangeseg::align {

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
  [[nodiscard]] float agreement(float slack = 0) const;
};

/// Sums of the weights of a surface's samples.
struct Tally {
  float all = 0;
  /// Those that face the other's sensor and that their own object does not hide.
  float exposed = 0;
  float agreeing = 0;
  /// Those in space that the other's sensor saw through.
  float intruding = 0;
};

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
  /// Whether the fixed surface's sensor saw through a place, by more than noise and `slack` explain.
  [[nodiscard]] bool intrudes(const Contact& contact, float slack = 0) const;

  /// Of the first `count` exposed samples, which stand for them all.
  [[nodiscard]] Tally tally(const Rigid& pose, int count = kAll, float slack = 0) const;

  /// Iterated closest points, from point to plane, on the first `count` exposed samples. The pose may be off by
  /// `slack`, which shrinks with each step. The variances are taken `spread` times.
  [[nodiscard]] Rigid refined(Rigid pose, int count, int steps, float slack, float spread = 1) const;

  /// Of the exposed samples that have another within reach.
  [[nodiscard]] std::vector<Contact> contacts(const Rigid& pose, int count = kAll) const;
  /// The variance of the residuals over the stated one, by their median.
  [[nodiscard]] float spread(const Rigid& pose) const;

 private:
  const Level* moving_;
  const Level* fixed_;
  const Sight* sight_;
};

}  // namespace rangeseg::align
