#pragma once

#include <span>

#include "fit/quadric_fitter.hpp"
#include "rangeseg/surface.hpp"

namespace rangeseg {

/// The fitter's surface of a kind, carried on by a Regression over the points and weights that it was given.
///
/// The weights count only relative to each other: the covariance is scaled by the residuals. Throws
/// std::invalid_argument if the points do not fix the surface with one to spare.
[[nodiscard]] Surface final_fit(const QuadricFitter& fitter, Kind kind, std::span<const Vec3> points,
                                std::span<const double> weights);

}  // namespace rangeseg
