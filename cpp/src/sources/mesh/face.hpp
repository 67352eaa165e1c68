#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "sources/mesh/facets.hpp"

namespace rangeseg::meshes {

/// Facets whose vertices lie on one surface.
struct Face {
  Model model;
  std::vector<int> facets;
  /// The farthest that one of them stands from it.
  double sag = 0;
};

enum class Evidence : std::uint8_t { none, even, ample };

/// Whether a curved surface is more than a coincidence. Any three rulings lie on a cylinder and any three rings on a
/// torus, as do any four that are symmetric, so these count only if they are evenly spaced, as CAD programs space them.
[[nodiscard]] Evidence evidence_for(const Facets& facets, const Face& face);

/// The face of the simplest kind among `kinds` that has evidence and holds all of some facets within `reach`. `hint` is
/// a surface that nearly does.
[[nodiscard]] std::optional<Face> face_through(const Facets& facets, std::span<const int> members,
                                               std::span<const Kind> kinds, double reach,
                                               const std::optional<Model>& hint = {});

/// Two rings lie on a sphere too, so it comes after the cone.
inline constexpr std::array kCurvedKinds = {Kind::cylinder, Kind::cone, Kind::sphere, Kind::torus, Kind::quadric};

/// Those before a curved kind, and `more` from it on.
[[nodiscard]] inline std::span<const Kind> kinds_before(Kind kind, int more = 0) {
  return {kCurvedKinds.begin(), std::ranges::find(kCurvedKinds, kind) + more};
}

/// The farthest that a face's vertex may lie from its surface in the end. A facet may have taken in a vertex of the
/// next face, which is then a tolerance further off.
[[nodiscard]] inline double reach_of(double tolerance) {
  // A CAD model's edges may lie off their faces by this share of the part's size, and so do the vertices along them.
  constexpr double kEdgeTolerance = 3e-5;
  return std::max(2 * tolerance, kEdgeTolerance);
}

/// Whether most of a face's vertices lie within its border, as in one of five rings or more.
[[nodiscard]] inline bool is_mostly_inner(std::size_t triangles, std::size_t vertices) {
  // By Euler's formula, a vertex on the border stands for one triangle and an inner one for two.
  constexpr std::size_t kInnerPercent = 55;
  return 100 * triangles > (100 + kInnerPercent) * vertices;
}

/// Enough facets to fix any surface.
inline constexpr std::size_t kEnoughFacets = 96;

/// The curved faces.
[[nodiscard]] std::vector<Face> grow_faces(const Facets& facets, int threads);

/// The curved faces and every other facet as a plane, with those that share a vertex and a surface made one.
[[nodiscard]] std::vector<Face> merge_faces(const Facets& facets, std::vector<Face> curved);

/// Less the facets and bands that are only the steps of a free form.
[[nodiscard]] std::vector<Face> screen_faces(const Facets& facets, std::vector<Face> faces);

}  // namespace rangeseg::meshes
