#pragma once

#include "noise/error_model.hpp"
#include "sources/cloud/cloud_samples.hpp"

namespace rangeseg {

/// How a cloud's error spreads over scales, from the flat patches of two sizes.
[[nodiscard]] ErrorModel measure_errors(const CloudSamples& samples, int threads);

/// The same in the user's units.
[[nodiscard]] NoiseModel report(const CloudSamples& samples, const ErrorModel& errors);

}  // namespace rangeseg
