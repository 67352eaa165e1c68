#pragma once

#include <functional>

#include "base/linear.hpp"
#include "rangeseg/surface.hpp"

namespace rangeseg {

/// The place on a shape that is nearest to a point.
struct Projection {
  /// From the shape's anchor.
  Vector3 place;
  /// Unit, toward the sensor's side.
  Vector3 normal;
  /// Of the point; positive on the sensor's side.
  double distance;
};

/// Drops points onto a shape, exactly.
class Projector {
 public:
  using Function = std::function<Projection(const Vector3&)>;

  explicit Projector(const Shape& shape);

  /// `x` is taken from origin().
  [[nodiscard]] Projection foot(const Vector3& x) const { return project_(x); }
  [[nodiscard]] Vector3 local(const Vec3& point) const { return to_vector(point) - origin_; }
  /// The shape's anchor.
  [[nodiscard]] const Vector3& origin() const { return origin_; }

 private:
  Vector3 origin_;
  Function project_;
};

}  // namespace rangeseg
