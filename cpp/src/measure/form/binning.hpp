#pragma once

// The passes of the form filter over every sample of a map.

#include <vector>

#include "measure/form/face_map.hpp"

namespace rangeseg {

/// The sums and counts of heights, in bins of one sample or, with a shift of 1, of two by two.
struct Bins {
  Bins(const FaceMap& map, int shift)
      : shift(shift),
        sums(Raster<float>::Zero((map.roles.rows() >> shift) + 1, map.roles.cols() >> shift)),
        counts(Raster<float>::Zero(sums.rows(), sums.cols())) {}

  int shift;
  Raster<float> sums;
  Raster<float> counts;
};

/// The samples of a map that lie deeper within the face than `rim`.
struct Interior {
  const FaceMap& map;
  const Raster<std::uint8_t>& depths;
  std::uint8_t rim;
};

/// How many of them are the face's own.
[[nodiscard]] std::size_t count_own(const Interior& interior);

/// Bins the face's own samples, each after a median of three along its row and one along its column. Where bins are two
/// rows high, one of the two serves.
void bin_despiked(const Interior& interior, Bins& bins);

/// The side of the squares that each have their own noise.
inline constexpr int kNoiseTile = 2 * kCutoff;
/// In deviations of the noise: what the filter leaves out, and what is surely no noise.
inline constexpr float kOutlying = 3;
inline constexpr float kBeyondNoise = 5;

/// Bins the samples that lie near `rough`, which has a value for each bin, and returns the others that have a height.
[[nodiscard]] std::vector<Pixel> bin_near(const Interior& interior, const Raster<float>& rough,
                                          const Raster<float>& noise, Bins& bins);

}  // namespace rangeseg
