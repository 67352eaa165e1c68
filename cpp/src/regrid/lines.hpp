#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

// From one coordinate of every ray, which starts at 0, to its row or column.

namespace rangeseg {

struct Numbering {
  /// For each ray.
  std::vector<std::int32_t> numbers;
  std::size_t count;
};

/// The line that each value lies on, or nothing if they form no lines. Lines are `step` or more apart.
[[nodiscard]] std::optional<Numbering> on_lines(std::span<const float> values, double step);

/// Each value's place along its line, where each line is spaced by about `step` from a start of its own, as a lidar's
/// rings are. Lines that are closed have a `period`.
[[nodiscard]] Numbering along_lines(std::span<const float> values, double step, const Numbering& lines,
                                    std::optional<double> period);

}  // namespace rangeseg
