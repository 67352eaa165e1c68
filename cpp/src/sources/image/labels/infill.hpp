#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// Labels for the pixels between samples. Each goes with whichever of the two samples beside it is nearer in w, so
// borders follow depth jumps to the pixel. One that is near neither, a spike or something thin, stays unlabelled.

namespace rangeseg {

/// How far in w a pixel may lie from the samples beside it.
struct Leeway {
  /// From the line between two samples: noise + noise_growth * w^2.
  float noise;
  float noise_growth;
  /// More than that from a single sample, for the slope of its surface: slope + slope_growth * w.
  float slope;
  float slope_growth;
};

/// A row of labels with the w of each.
struct LabelledRow {
  /// Each row may be read and written this far past its end. w must be NaN there.
  static constexpr std::size_t kOverrun = 40;

  const std::int32_t* labels;
  const float* w;
};

/// Spreads `row.labels` over the even places of `to`, and fills the odd ones. `row.w` has a value for each place.
void fill_across(const LabelledRow& row, const Leeway& leeway, std::span<std::int32_t> to);

/// Fills the row between two others.
void fill_between(const LabelledRow& above, const LabelledRow& below, const float* w, const Leeway& leeway,
                  std::span<std::int32_t> to);

/// Consecutive pixels with one label.
struct LabelRun {
  std::uint32_t start;
  std::uint32_t length;
  std::int32_t label;
};

/// Appends the runs of a row whose first pixel has the index `first`.
void find_runs(std::span<const std::int32_t> labels, std::size_t first, std::vector<LabelRun>& runs);

}  // namespace rangeseg
