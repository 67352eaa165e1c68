#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/linear.hpp"
#include "rangeseg/cloud.hpp"

namespace rangeseg {

/// The returns of a scan, as vectors from its origin; or from its middle, if the rays are parallel. They are scaled to
/// a usual length of about 1 in any unit.
struct ScanRays {
  /// The scan must have a viewpoint.
  explicit ScanRays(const Cloud& scan);

  [[nodiscard]] std::size_t size() const { return vectors.size(); }
  [[nodiscard]] Vector3 vector(std::size_t ray) const { return vectors[ray].cast<double>(); }
  [[nodiscard]] double depth(const Vector3& vector) const { return direction ? direction->dot(vector) : vector.norm(); }
  /// What the points of one ray share: a unit vector, or a foot on the plane across parallel rays.
  [[nodiscard]] EIGEN_ALWAYS_INLINE Vector3 position(const Vector3& vector) const {
    return direction ? Vector3(vector - *direction * depth(vector)) : Vector3(vector * (1 / depth(vector)));
  }
  /// The length across the ray at a point that one unit of position stands for.
  [[nodiscard]] double reach(const Vector3& vector) const { return direction ? 1 : vector.norm(); }

  std::vector<Eigen::Vector3f> vectors;
  /// Each one's place among the scan's points.
  std::vector<std::uint32_t> points;
  std::optional<Vector3> direction;
};

}  // namespace rangeseg
