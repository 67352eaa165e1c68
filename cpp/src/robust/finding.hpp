#pragma once

// The surface of one kind that the user is after.

#include <optional>
#include <string_view>

#include "robust/consensus.hpp"

namespace rangeseg::robust {

/// The likeliest surface that is not flat merely by how it was scanned or rounded. `problem` learns of any rounding.
[[nodiscard]] std::optional<Consensus> find(const Points& points, Problem& problem);

/// A huge sphere or cylinder fits a wall as well as a plane does. What the user is after then lies among the rest.
[[nodiscard]] std::optional<Consensus> beside_wall(const Points& points, const Problem& problem, const Consensus& wall);

/// If a consensus is the average of several faces of its kind: the largest that can be found.
[[nodiscard]] std::optional<Consensus> face_within(const Points& points, const Problem& problem,
                                                   const Consensus& whole);

/// Why the points do not fix the surface; empty if they do.
[[nodiscard]] std::string_view fault_of(const Points& points, const Problem& problem,
                                        const std::optional<Consensus>& found);

}  // namespace rangeseg::robust
