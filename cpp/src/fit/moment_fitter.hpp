#pragma once

#include <optional>

#include "base/numbers.hpp"
#include "fit/moments.hpp"
#include "fit/sensor.hpp"
#include "shapes/model.hpp"

namespace rangeseg {

/// Fits every kind of quadric to the moments of a set of points, with no pass over the points.
///
/// The fits minimise sum(w f^2) / sum(w g^2), where g is the rate at which noise changes f. That is free of first-order
/// bias but gives oblique points too little weight, so a final fit goes on to a Regression.
class MomentFitter {
 public:
  /// `origin` should be one of the points, or near one: moments about a far origin lose their digits.
  MomentFitter(const Vector3& origin, const Sensor& sensor) : origin_(origin), sensor_(sensor) {}

  void add(const Vector3& point, double weight = 1) { moments_.add(point - origin_, weight); }
  void add(const MomentFitter& other) { moments_.sums += other.moments_.moved(other.origin_ - origin_).sums; }

  [[nodiscard]] const Vector3& origin() const { return origin_; }
  [[nodiscard]] const Sensor& sensor() const { return sensor_; }
  /// About origin().
  [[nodiscard]] const Moments& moments() const { return moments_; }
  [[nodiscard]] Moments& moments() { return moments_; }
  [[nodiscard]] Vector3 centroid() const { return origin_ + moments_.mean(); }

  /// The best surface of a kind, from no starting value. Nothing if the points do not fix one.
  ///
  /// With a sensor, the general quadric is one linear solve with the mean of g held at 1, and faces the sensor. Unlike
  /// renormalize(), that is safe on nearly flat patches, where a doubled plane would fit best.
  [[nodiscard]] std::optional<Model> fit(Kind kind) const;

  /// A general quadric that is quick to find and safe on nearly flat patches, with or without a sensor. The
  /// fitter has read so many `points`.
  [[nodiscard]] std::optional<Model> guide(double points) const;

  /// When to stop a descent. The last two are misfits.
  struct Effort {
    int steps = kStepsFromAfar;
    /// A gain that is not worth another step.
    double negligible = 0;
    /// A fit that is not heading below this is of no interest.
    double hopeless = kInfinity;
  };
  struct Fit {
    Model model;
    double misfit;
  };
  /// Improves a model by Gauss-Newton.
  [[nodiscard]] Fit descend(const Model& start, const Effort& effort) const;
  [[nodiscard]] Model refine(const Model& start, int steps = kStepsFromAfar) const {
    return descend(start, {steps}).model;
  }

  /// sum(w f^2) / sum(w g^2): the mean squared residual, in the unit of the noise.
  [[nodiscard]] double misfit(const Model& model) const;

  struct Renormalized {
    /// About origin().
    Terms coefficients;
    double noise_variance;
  };
  /// The bias-corrected general quadric of Wang et al. 2002, Section 2.1.1: finds the noise variance c at which the
  /// moments, less what noise adds to them, M - c N1 + c^2 N2, have a null vector. For the paper's gradient weights,
  /// add the points again with w = 1 / g^2 and repeat.
  [[nodiscard]] std::optional<Renormalized> renormalize() const;

  /// Enough for a start that has only the right kind of bend.
  static constexpr int kStepsFromAfar = 12;

 private:
  /// N t, where t' N t = sum(w g^2).
  [[nodiscard]] Terms gain(const Terms& coefficients) const;
  /// The vector whose product with the coefficients is sum(w g).
  [[nodiscard]] Terms total_gain() const;
  [[nodiscard]] std::optional<Model> fit_plane() const;
  [[nodiscard]] std::optional<Model> fit_sphere() const;
  [[nodiscard]] std::optional<Model> fit_general() const;
  [[nodiscard]] std::optional<Model> model_of(const Terms& coefficients) const;

  Vector3 origin_;
  Sensor sensor_;
  Moments moments_;
};

}  // namespace rangeseg
