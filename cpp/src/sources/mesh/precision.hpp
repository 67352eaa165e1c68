#pragma once

#include <optional>
#include <span>

#include "sources/mesh/topology.hpp"

namespace rangeseg::meshes {

/// The standard deviation of the vertices about their surfaces, if that is mere rounding, as in a mesh from CAD.
/// Nothing for a scan. It is measured, since a file does not tell how many of its digits are true. `noise` may have the
/// user's figure for it.
[[nodiscard]] std::optional<double> precision_of(const Topology& mesh, std::span<const float> noise);

/// In those deviations: the farthest that a vertex lies from its surface. Rounding reaches three.
inline constexpr double kTolerance = 6;

/// Of the distance between vertices. No scanner is better, and rounding is finer.
inline constexpr double kLeastScanNoise = 2e-3;

}  // namespace rangeseg::meshes
