#pragma once

// Moments say nothing of a torus, so it is fitted by regression on a sample of a region's cells.

#include <optional>

#include "regions/test_limits.hpp"

namespace rangeseg {

/// The torus next to `start` that fits a region, held at a typical place in it and facing the sensor.
[[nodiscard]] Model refit_torus(const TestLimits& tests, const Region& region, const Model& start);

/// The torus that a curved surface bends into, if that lowers the region's mean square by more than `gain`, which may
/// be negative. A hopeless fit is given up at its first step.
[[nodiscard]] std::optional<Model> bend_into_torus(const TestLimits& tests, const Region& region, const Model& curved,
                                                   double gain);

}  // namespace rangeseg
