#pragma once

// Rounded coordinates lie on exact planes that have nothing to do with the surface.

#include <optional>

#include "robust/consensus.hpp"

namespace rangeseg::robust {

/// The step to which all three coordinates were rounded, if they were.
[[nodiscard]] std::optional<double> lattice_step(const WorkingPoints& cloud);

/// The step to the next terrace, if the inliers are exact only because they are one terrace of several. This finds
/// rounding along one direction alone, such as that of heights or depths.
[[nodiscard]] std::optional<double> terrace_step(const Consensus& consensus);

/// The variance of the error that rounding gives the surface as a whole, which no number of points averages out.
[[nodiscard]] double shared_rounding_variance(const Problem& problem, const Consensus& consensus);

}  // namespace rangeseg::robust
