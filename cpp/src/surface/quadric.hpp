#pragma once

#include "shapes/parameters.hpp"

namespace rangeseg {

/// A quadric's geometry, and how it follows the parameters.
struct QuadricAnalysis {
  QuadricGeometry geometry;
  Rates<3> center_rates = Rates<3>::Zero();
  Rates<3> semi_axes_rates = Rates<3>::Zero();
  /// Of an elliptic or hyperbolic cylinder.
  std::optional<UncertainVector> axis;
};

[[nodiscard]] QuadricAnalysis analyse(const Quadric& quadric);

}  // namespace rangeseg
