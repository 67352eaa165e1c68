#pragma once

#include <span>

#include "noise/error_model.hpp"
#include "sources/image/grid/grid.hpp"

namespace rangeseg {

/// Fills in a model's `within`, `between`, `power` and `blur`. It must have its `lines` already.
///
/// The noise is taken as a white part and a part that a Gaussian has blurred. Blur shows inside a cell, as more energy
/// in its cubic patterns than in its finer ones. Only then may the roughness of the `blocks` of cells say how wide it
/// is, so relief cannot pass for correlation; with null for them it is the narrowest that the cells allow. `smooth_w`
/// is NaN for the cells that have an edge.
[[nodiscard]] ErrorModel with_blur(ErrorModel errors, const Grid& grid, std::span<const float> smooth_w,
                                   std::span<const float> variance, const Summary* blocks);

}  // namespace rangeseg
