#pragma once

#include <optional>
#include <span>

#include "rangeseg/segment.hpp"
#include "sources/mesh/exact_fit.hpp"

namespace rangeseg::meshes {

/// Gives an empty scene the faces, of every kind, whose vertices lie exactly on their surfaces. `precision` is the
/// standard deviation of a vertex, in the working unit.
void add_exact_faces(const Topology& mesh, double precision, const Options& options, Scene& scene);

/// The least-squares surface through `trusted` in the user's coordinates, with the covariance that rounding leaves.
/// `middle` is that of the face, and its rms is over `all`. Nothing if the points do not fix it.
[[nodiscard]] std::optional<Surface> exact_surface(const Topology& mesh, Model start, const Vector3& middle,
                                                   std::span<const Vector3> trusted, std::span<const Vector3> all,
                                                   double precision);

}  // namespace rangeseg::meshes
