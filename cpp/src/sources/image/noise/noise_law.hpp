#pragma once

#include <span>
#include <vector>

#include "noise/levels.hpp"
#include "sources/image/grid/grid.hpp"

namespace rangeseg {

/// In pixel widths. Few sensors have more noise than this, so such roughness is more likely clutter.
inline constexpr double kCoarsestNoise = 2;
/// A cell this many times rougher than the noise holds an edge or a spike.
inline constexpr float kRough = 5;
/// A second difference has six times a pixel's variance; this is three of its deviations, squared.
inline constexpr float kInLine = 54;

/// The variance of w at the finest scale: level * w^power * (1 + lateral * tan^2(incidence)).
struct NoiseLaw {
  double level = 0;
  /// 0 for parallel rays and for triangulation; 4 if the error in range is the same at every range.
  double power = 0;
  double lateral = 0;
  /// The mean of the last factor over the image.
  double usual_incidence = 1;
  /// The variance that rounding to the sensor's steps accounts for, as a share of the whole.
  double rounded = 0;
  /// The step itself, at w = 1.
  double quantum = 0;

  /// Fits the law to the roughness of a sample of the cells.
  [[nodiscard]] static NoiseLaw measure(const Grid& grid);

  /// The factor on the variance when w grows by a factor.
  [[nodiscard]] float growth(float ratio) const;
  /// The law at every cell.
  void evaluate(const Grid& grid, std::span<float> variance) const;
};

}  // namespace rangeseg
