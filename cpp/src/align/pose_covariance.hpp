#pragma once

#include <span>

#include "align/overlay.hpp"

// The covariance is of a small (turn, shift) about the anchor of the fixed surface.

namespace rangeseg::align {

/// The covariance of the pose that Overlay::refined finds from these contacts, with `spread` as there.
///
/// Sensors err alike over wide areas, so more points soon stop helping, and a fit absorbs much of such an error where
/// no residual shows it. The mean residuals of some 150 tiles are therefore taken for a Gaussian process. Its strength
/// and range are weighed by their restricted likelihood, which allows for what the fit absorbed. To that is added how
/// far the pose moves when each tile is left out, which covers a flaw in a small face that alone fixes some motion.
/// White noise counts in both parts. An error of one scan that is itself a rigid motion, or that both scans share,
/// cannot show and is not covered.
[[nodiscard]] Matrix<6> pose_covariance(std::span<const Contact> contacts, float spread, float spacing);

}  // namespace rangeseg::align
