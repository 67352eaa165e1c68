#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace rangeseg {

struct HistogramOptions {
  /// The bins along the mean axis. Odd, so that a plane falls in the middle of one.
  int bins = 127;
  /// The length in pixels of the surface's shortest wave. If given, there are no more bins than finest_bin() allows.
  std::optional<double> period = {};
  /// Share each area among the four nearest bins, instead of giving it all to the nearest.
  bool interpolate = false;
  /// How many histograms to keep side by side, such as one for each part of a surface.
  int layers = 1;
};

/// Surface area, binned by the mean (k1 + k2) / 2 and the half difference (k1 - k2) / 2 of the principal curvatures.
///
/// The bins are square. The mean spans -limit to limit, and the half difference 0 to limit. Curvatures beyond that go
/// to the edge bins, so the volume is always the area that was added.
class CurvatureHistogram {
 public:
  /// Throws std::invalid_argument if the limit or an option is out of range.
  explicit CurvatureHistogram(double limit, const HistogramOptions& options = {});

  /// The narrowest useful bin for a sine wave that is `period` pixels long and whose curvature peaks at `limit`:
  /// 2.1 limit / period, Eq. 28 of "Model based recognition of 3-D surfaces using curvature parameterization".
  [[nodiscard]] static double finest_bin(double limit, double period);

  /// Adds samples, skipping those with a value that is not finite. An empty `layer` means layer 0.
  void add(std::span<const float> k1, std::span<const float> k2, std::span<const float> area,
           std::span<const std::int32_t> layer = {});

  [[nodiscard]] int layers() const { return options_.layers; }
  /// Row i is centred on the half difference i * bin_width().
  [[nodiscard]] int rows() const { return options_.bins / 2 + 1; }
  /// Column j is centred on the mean (j - columns() / 2) * bin_width().
  [[nodiscard]] int columns() const { return options_.bins; }
  [[nodiscard]] double bin_width() const { return 2 * limit_ / options_.bins; }
  /// Layers x rows x columns, row-major.
  [[nodiscard]] std::span<const double> areas() const { return areas_; }
  [[nodiscard]] double volume() const;

 private:
  double limit_;
  HistogramOptions options_;
  std::vector<double> areas_;
};

}  // namespace rangeseg
