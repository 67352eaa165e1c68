#pragma once

#include <vector>

#include "measure/form/runs.hpp"

namespace rangeseg {

/// A face and what lies in and round it, as heights over its shape. Form and holes are measured on this.
struct FaceMap {
  enum Role : std::uint8_t {
    kOther,
    /// Unlabelled, but as near to the shape as the face's own samples are.
    kLevel,
    kOwn
  };

  /// The face comes no nearer than this to the map's border.
  static constexpr int kMargin = 6;

  /// It gets more columns if need be, to make whole blocks.
  FaceMap(Pixel corner, int rows, int columns);

  /// Where the first sample stands in the image.
  Pixel corner;
  /// NaN where there is no return.
  Raster<float> heights;
  Raster<std::uint8_t> roles;
  /// The typical distance between samples.
  double pitch = 0;
};

/// A part of a map that the face surrounds.
struct Gap {
  std::vector<Run> runs;
  /// In samples.
  std::size_t size;
  /// The height of the face round it.
  float base;
  /// Whether it is wider than the filter's cut-off.
  bool is_wide;
  /// Whether it is a wide pad, pocket or opening, which an edge parts from the face, and not a gentle dent or bump.
  bool has_edge = false;

  /// The step between as many of its samples as tell their quantiles. It is odd, so as not to keep to some columns.
  [[nodiscard]] int sampling() const {
    constexpr std::size_t kEnough = 256;
    return static_cast<int>(size / kEnough) | 1;
  }
};

/// The cut-off wavelength of the form filter, in samples. It leaves a tenth of white noise.
inline constexpr int kCutoff = 16;

/// Sensors blur or spoil this many samples at every edge.
inline constexpr int kRim = 3;

/// Each sample's distance from the face.
[[nodiscard]] Raster<std::uint8_t> distances_from_face(const FaceMap& map);

/// All but those of a few samples.
[[nodiscard]] std::vector<Gap> gaps_of(const FaceMap& map, const Raster<std::uint8_t>& distances);

}  // namespace rangeseg
