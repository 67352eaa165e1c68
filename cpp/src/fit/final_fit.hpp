#pragma once

#include <span>

#include "fit/moment_fitter.hpp"
#include "fit/regression.hpp"
#include "rangeseg/surface.hpp"

namespace rangeseg {

struct LeastSquares {
  /// Its covariance is for residuals of variance 1 / weight.
  Estimate estimate;
  /// Over the points that have a foot and a weight.
  double chi_square = 0;
  double count = 0;
};

/// Repeats a Regression until it stands still. Without a sensor, the residuals are exact orthogonal distances.
/// `weights` may be empty, for all 1. Nothing if the points do not fix the model.
[[nodiscard]] std::optional<LeastSquares> least_squares(const Model& start, std::span<const Vector3> points,
                                                        std::span<const double> weights, const Sensor& sensor,
                                                        const Held& held = {});

/// With no sensor to face, a curved surface is seen from outside and a plane from `eye`.
[[nodiscard]] Model facing_out(const Model& model, const Vector3& eye);

/// The fitter's surface of a kind, carried on by least_squares() over the points and weights that it was given.
///
/// The weights count only relative to each other: the covariance is scaled by the residuals. Throws
/// std::invalid_argument if the points do not fix the surface with one to spare.
[[nodiscard]] Surface final_fit(const MomentFitter& fitter, Kind kind, std::span<const Vec3> points,
                                std::span<const double> weights);

}  // namespace rangeseg
