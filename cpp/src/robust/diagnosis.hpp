#pragma once

// What a consensus says beyond its parameters.

#include "robust/consensus.hpp"

namespace rangeseg::robust {

/// Whether the inliers fix every parameter by their spread over the surface, and not merely by their noise, as points
/// along one curve do.
[[nodiscard]] bool is_determined(const Points& points, const Problem& problem, const Consensus& consensus);

/// Whether the surface's normal turns so little over some of the points that a user would call it a plane.
[[nodiscard]] bool is_nearly_flat(const Consensus& consensus, const Indices& over);

/// The root mean square of the sine by which the inliers' normals leave one line, whichever way they point along it.
[[nodiscard]] double unsigned_turn(const Consensus& consensus);

/// Whether the inliers lie only on two opposite sides of the surface.
[[nodiscard]] bool is_two_sheets(const Consensus& consensus);

/// Whether the surface bends by more than its uncertainty.
[[nodiscard]] bool is_curved(const Problem& problem, const Consensus& consensus);

/// Whether a surface plainly leaves no shape for another to explain: it holds enough of many points, and the residuals
/// of neighbours are unrelated.
[[nodiscard]] bool leaves_only_noise(const Points& points, const Consensus& consensus);

/// What the inliers of a cylinder or cone show of its profile along the axis.
enum class Profile : std::uint8_t {
  /// They lie at two levels, which any profile could join.
  unseen,
  straight,
  /// Or one of them stands near the apex, where it would hide a bend.
  bent
};

[[nodiscard]] Profile profile_of(const Problem& problem, const Consensus& consensus);

}  // namespace rangeseg::robust
