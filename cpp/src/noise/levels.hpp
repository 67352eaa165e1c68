#pragma once

#include <span>

// Levels of noise from estimates of which many may be too high, because they hold an edge or a spike.

namespace rangeseg {

/// The level of the lowest cluster among variance estimates of about ten degrees of freedom. The search starts at the
/// quantile `start`. Reorders them; there must be at least one.
[[nodiscard]] double lowest_level(std::span<float> variances, double start = 0.3);

/// The mean of squared normal values, of which all but the share `clean` may be too high. Reorders them; there must be
/// at least one.
[[nodiscard]] double mean_of_squares(std::span<float> squares, double clean = 0.5);

}  // namespace rangeseg
