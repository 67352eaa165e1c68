#pragma once

#include <optional>
#include <span>

#include "curvature/balls.hpp"
#include "fit/regression.hpp"
#include "rangeseg/sampler.hpp"

namespace rangeseg {

struct WholeQuadric {
  /// Held in the middle of the surface.
  Estimate estimate;
  /// Whether it leaves no more than the noise.
  bool explains;
};

/// One quadric through all the pixels, by the segmenter's fitter. A prior keeps the fit of a small patch in bounds.
/// `noise` is that of one pixel; a facet may be the mean of several.
[[nodiscard]] std::optional<WholeQuadric> fit_whole_quadric(std::span<const Facet> pixels, const Sensor& sensor,
                                                            double noise);

/// At the estimate's point and at each cell. Lengths are multiplied by `unit`.
[[nodiscard]] QuadricSignatures signatures_of(const Estimate& estimate, std::span<const Facet> cells, double unit);

}  // namespace rangeseg
