#pragma once

#include <optional>
#include <span>

#include "noise/error_model.hpp"
#include "sources/image/grid/grid.hpp"

namespace rangeseg {

struct SlowError {
  /// The fields of ErrorModel.
  double slow = 0;
  double sill = 0;
  /// By what share the means of blocks vary more than the model says, apart from what neighbours share.
  double unshared = 0;
};

/// From how far the largest flat areas stray from their planes. Nothing if there is no such area.
///
/// `smooth_w` is NaN for the cells that have an edge, and `blocks` summarizes the others.
[[nodiscard]] std::optional<SlowError> measure_slow_error(const Grid& grid, std::span<const float> smooth_w,
                                                          std::span<const float> variance, const Summary& blocks,
                                                          const ErrorModel& errors);

}  // namespace rangeseg
