#pragma once

#include <vector>

#include "sources/image/grid/tile.hpp"

namespace rangeseg {

/// Looks in cells of about one range for the step between the values that a sensor can report.
class Staircase {
 public:
  struct Step {
    /// In w; 0 if there is none.
    double size = 0;
    /// The w at which it has that size.
    double at = 1;
  };

  /// `mean` is the cell's mean w.
  void add(const Tile& w, float mean);

  /// Rounding makes many steps of about one size, over several levels, and none that is much smaller. Real ledges do
  /// not.
  [[nodiscard]] Step step();

 private:
  /// The least difference between neighbours in each cell that has one; and the same, with the cell's mean, in those
  /// that also have equal neighbours.
  std::vector<float> differences_;
  std::vector<float> steps_;
  std::vector<float> levels_;
};

}  // namespace rangeseg
