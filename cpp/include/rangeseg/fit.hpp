#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "rangeseg/surface.hpp"

namespace rangeseg {

struct FitOptions {
  /// Without it, the simplest kind that fits.
  std::optional<Kind> kind = {};
  /// The sensor's position. With it, noise runs along the rays from there; without it, along the surface's normal.
  std::optional<Vec3> origin = {};
  /// The known radius of a sphere or cylinder.
  std::optional<double> radius = {};
  /// The standard deviation of the noise. Without it, or if the residuals plainly exceed it, it is measured.
  std::optional<double> noise = {};
  /// If false, plain least squares on the orthogonal distances of all the points, repeats included, as metrology
  /// standards define it. `origin` then tells only which side was seen.
  bool outliers = true;
  /// The known direction, either way, of the axis of a cylinder, cone or torus, or of a plane's normal.
  std::optional<Vec3> axis = {};
};

struct Fit {
  Surface surface;
  /// For each point: 1 if the surface holds it, 0 if it is an outlier or not finite.
  std::vector<std::uint8_t> inliers;
};

/// One surface from loose points, half of which may be outliers. It needs no threshold, normals or starting value, and
/// the same input gives the same result. A point that is repeated exactly counts as one measurement. Of several
/// surfaces it gives one, never their average.
///
/// Without an origin, a curved surface is taken as seen from outside, and a plane as seen from (0, 0, 0).
///
/// Throws std::invalid_argument if the points cannot fix the shape: too few, all on one curve, or flat where a radius
/// is wanted. As many points as parameters give infinite variances, unless the noise is known.
[[nodiscard]] Fit fit(std::span<const Vec3> points, const FitOptions& options = {});

}  // namespace rangeseg
