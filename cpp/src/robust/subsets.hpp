#pragma once

// How one consensus stands to another that holds it. Likelihood alone misjudges both cases: it prefers the flat curve
// that one scan line draws to the surface that it crosses, and the average of several faces to any one of them.

#include <optional>

#include "robust/consensus.hpp"

namespace rangeseg::robust {

/// An average leaves at least this many times the residuals of its faces.
inline constexpr double kRougher = 2;

/// If points lie along curves and cover no area: how far they scatter about those curves.
[[nodiscard]] std::optional<double> scatter_about_curves(const Points& points);

/// Whether `part` is where a surface is cut by another, such as the plane of a scan line.
[[nodiscard]] bool is_section(const Points& points, const Consensus& part, const Consensus& whole);

/// Whether `part` is one face of several, of which `whole` is the average.
[[nodiscard]] bool is_face(const Points& points, const Problem& problem, const Consensus& part, const Consensus& whole);

/// A place where points are far smoother than their fit to a consensus, and their noise there.
struct SmoothPlace {
  /// Their plane, held at one of them.
  Model plane;
  double noise;
};

/// Where to look for the faces of an average, the smoothest first. None if the points are as rough as their residuals.
[[nodiscard]] std::vector<SmoothPlace> smooth_places(const Points& inliers, double residual);

}  // namespace rangeseg::robust
