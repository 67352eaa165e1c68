#pragma once

namespace rangeseg {

/// The probability that a chi-square variable with `dof` degrees of freedom exceeds x.
[[nodiscard]] double chi_square_tail(double x, int dof);

/// The x at which chi_square_tail is `significance`, which lies strictly between 0 and 1.
[[nodiscard]] double chi_square_limit(double significance, int dof);

/// Wilson and Hilferty's approximation to the limit, over dof, for any positive dof. `deviations` is the same limit
/// for a standard normal variable.
[[nodiscard]] double variance_ratio_limit(double deviations, double dof);

}  // namespace rangeseg
