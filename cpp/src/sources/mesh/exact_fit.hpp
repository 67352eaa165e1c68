#pragma once

// Fits to vertices that lie on their surface but for rounding. Lengths are in a Topology's working coordinates.

#include <optional>
#include <span>
#include <vector>

#include "shapes/model.hpp"
#include "sources/mesh/topology.hpp"

namespace rangeseg::meshes {

/// The cosine of the sharpest turn between facets of one curved face: 41 degrees. So a prism of nine or more equal
/// sides is a cylinder, and an octagon is eight planes.
inline constexpr double kSmooth = 0.755;

struct ExactFit {
  /// Its covariance is for residuals of variance 1.
  Estimate estimate;
  /// The standard deviation of the residuals, and the size of the largest.
  double deviation;
  double worst;

  [[nodiscard]] const Model& model() const { return estimate.model; }
  /// The variance of the surface's position at a place on it, over that of one residual.
  [[nodiscard]] double leverage(const Vector3& place) const;
};

/// How far a point is from a surface. Infinite if that cannot be told.
[[nodiscard]] double miss(const Model& model, const Vector3& point);

/// Least squares from a start. It gives up as soon as it stops converging as it does on exact points, or once the
/// residuals are well within `tolerance`. Nothing if the points do not fix the surface.
[[nodiscard]] std::optional<ExactFit> polished(const Model& start, std::span<const Vector3> points, double tolerance);

/// The points that lie on a surface as closely as most do, or within `reach`. Those of an edge that lies off its face
/// would pull the fit.
[[nodiscard]] std::vector<Vector3> closest_to(const Model& model, std::vector<Vector3> points, double reach);

/// The same surface, with its positive side toward `normal` at a place near it.
[[nodiscard]] Model facing(const Model& model, const Vector3& place, const Vector3& normal);

/// Some triangles and their vertices, to which each kind can be fitted from no start.
class Sample {
 public:
  /// The triangles need not hold all the points.
  Sample(const Topology& mesh, std::span<const int> triangles, std::vector<Vector3> points);

  [[nodiscard]] std::span<const Vector3> points() const { return points_; }
  [[nodiscard]] const Vector3& middle() const { return middle_; }
  /// The first fit that holds every point within `tolerance`, or else the best. It faces the way of the triangles.
  /// `hint` is a surface of any kind that nearly fits.
  [[nodiscard]] std::optional<ExactFit> fit(Kind kind, double tolerance, const std::optional<Model>& hint = {}) const;

 private:
  struct Line {
    Vector3 point;
    Vector3 way;
  };

  [[nodiscard]] std::vector<Model> starts(Kind kind) const;
  /// The line in a direction that comes nearest to meeting the normals.
  [[nodiscard]] Line axis_along(const Vector3& way) const;

  std::vector<Vector3> points_;
  Vector3 middle_ = Vector3::Zero();
  /// The centroid and normal of the largest triangle, and its corners.
  Line largest_ = {Vector3::Zero(), Vector3::UnitZ()};
  std::array<Vector3, 3> corners_ = {Vector3::Zero(), Vector3::Zero(), Vector3::Zero()};
  /// The means of n and, with the moment m = (x - middle) × n, of the products of (n, m).
  Vector3 mean_normal_ = Vector3::Zero();
  Matrix<6> products_ = Matrix<6>::Zero();
  /// From an axis's direction to its moment.
  Matrix<3> to_moment_;
};

}  // namespace rangeseg::meshes
