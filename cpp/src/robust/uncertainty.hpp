#pragma once

#include <optional>

#include "robust/consensus.hpp"

namespace rangeseg::robust {

/// The shape that a consensus stands for. Its covariance holds the noise, the errors that neighbours share, rounding,
/// and what is left of the bias of noise along unknown rays. `noise` is that which the user gave, in working units.
[[nodiscard]] Shape shape_with_errors(const Problem& problem, const Consensus& consensus, std::optional<double> noise,
                                      const Placement& placement);

}  // namespace rangeseg::robust
