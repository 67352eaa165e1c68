#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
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

/// Logarithm and power to within 6%, which a noise level can spare, in a form that compilers vectorise.
inline constexpr float kOctave = 1 << 23;
inline constexpr std::int32_t kBitsOfOne = 127 << 23;
inline float rough_log2(float x) { return static_cast<float>(std::bit_cast<std::int32_t>(x) - kBitsOfOne) / kOctave; }
inline float rough_exp2(float x) { return std::bit_cast<float>(static_cast<std::int32_t>(x * kOctave) + kBitsOfOne); }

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
  /// The same for rounding those steps again, to the unit of the file.
  double stored = 0;
  /// The step itself, at w = 1.
  double quantum = 0;

  /// Fits the law to the roughness of a sample of the cells.
  [[nodiscard]] static NoiseLaw measure(const Grid& grid);

  /// The factor on the variance when w grows by a factor.
  [[nodiscard]] float growth(float ratio) const {
    constexpr float kMostOctaves = 20;
    return rough_exp2(std::min(std::max(static_cast<float>(power) * rough_log2(ratio), -kMostOctaves), kMostOctaves));
  }
  /// The law at every cell.
  void evaluate(const Grid& grid, std::span<float> variance) const;
};

}  // namespace rangeseg
