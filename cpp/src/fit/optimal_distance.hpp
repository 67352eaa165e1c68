#pragma once

#include <optional>

#include "fit/regression.hpp"
#include "rangeseg/homogeneity_test.hpp"

namespace rangeseg {

/// The d^2 of HomogeneityTest, over the first `freedom` parameters. Nothing if Va + Vb is singular.
[[nodiscard]] std::optional<double> optimal_distance(const Step& difference, const StepMatrix& covariance_sum,
                                                     int freedom);
/// The same between two estimates of one kind, which may be held at different points.
[[nodiscard]] std::optional<double> optimal_distance(const Estimate& a, const Estimate& b);

}  // namespace rangeseg
