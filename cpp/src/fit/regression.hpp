#pragma once

#include <optional>

#include "fit/moments.hpp"
#include "fit/sensor.hpp"
#include "shapes/model.hpp"

namespace rangeseg {

/// Where noise would have to move a point for it to lie on a surface.
struct Foot {
  Vector3 point;
  /// From the foot to the measured point, in the unit of the noise; positive on the sensor's side.
  double residual;
  /// g: how fast f changes with noise at the foot.
  double rate;
};

/// Along the point's ray, or along the normal if there is no sensor. Nothing if the ray misses the side that faces it.
[[nodiscard]] std::optional<Foot> foot_on(const Model& model, const Sensor& sensor, const Vector3& point);

/// The same, but never on the surface's mirror image.
[[nodiscard]] std::optional<Foot> own_foot_on(const Model& model, const Sensor& sensor, const Vector3& point);

/// One Gauss-Newton step on the residuals along the noise: the final fit.
///
/// Its terms are taken at the foot points, which carry no noise, so it is plain regression: unbiased, and as accurate
/// as any estimator can be. The covariance is Wang et al. 2002, Eq. 2 and 6, in the model's own parameters. It assumes
/// independent errors of variance 1 / weight; the caller scales it for anything else.
struct Regression {
  /// The surface so far. The sums are about its `point`.
  Model model;
  /// Of the foot points, with weights w / g^2.
  Moments feet = {};
  /// In their place for a torus: the sum of (w / g^2) terms(foot) terms(foot)'.
  StepMatrix products = StepMatrix::Zero();
  /// The sum of (w / g) residual terms(foot).
  Terms pull = Terms::Zero();
  /// The sum of w residual^2.
  double chi_square = 0;
  double count = 0;

  /// `weight` is 1 / the variance of the residual.
  void add(const Foot& foot, double weight);

  /// The inverse of the covariance.
  [[nodiscard]] StepMatrix information() const;

  /// The improved model. Nothing if the points do not fix it. With `hold_curvature`, a sphere or cylinder keeps its
  /// radius, whose variance is then zero.
  [[nodiscard]] std::optional<Estimate> solve(bool hold_curvature = false) const { return solve(Held{hold_curvature}); }
  [[nodiscard]] std::optional<Estimate> solve(const Held& held) const;
};

}  // namespace rangeseg
