#pragma once

#include "regions/test_limits.hpp"

namespace rangeseg {

/// Slow error falls mostly into about this many of a surface's parameters.
inline constexpr double kSlowModes = 4;

/// The covariance of a face's final fit. `independent` is the regression's own, which takes each point for independent
/// and of unit variance. The face must have the fitted model.
///
/// Each parameter gets the mean square that noise, offsets of lines, slow error, rounding and the face's unevenness put
/// into it. The slow error that is too wide to show within the face moves it as a whole, along the noise.
[[nodiscard]] StepMatrix covariance_of(const TestLimits& tests, const Region& face, const Regression& regression,
                                       const StepMatrix& independent);

}  // namespace rangeseg
