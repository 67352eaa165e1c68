#pragma once

#include <array>
#include <span>

namespace rangeseg {

/// A small piece of surface: one pixel, or several merged.
struct Facet {
  std::array<float, 3> point;
  /// The area times the normal that faces the sensor. In a sum of these the noise cancels.
  std::array<float, 3> area;
  float pixels;
};

/// The surface inside a ball. Curvatures are times the radius, and NaN if the ball is poorly filled.
struct BallFit {
  float k1;
  float k2;
  /// Of the facet at the centre.
  float area;
};

/// Fits a quadratic to the facets in a ball round each centre. Reorders the centres; `fits` follows their new order.
void fit_balls(std::span<Facet> centers, std::span<const Facet> facets, float radius, std::span<BallFit> fits,
               int threads);

}  // namespace rangeseg
