#pragma once

#include <array>
#include <optional>

#include "regrid/chart.hpp"
#include "regrid/lines.hpp"

namespace rangeseg {

struct RayLattice {
  Numbering columns;
  Numbering rows;
  /// The usual distance between the positions of neighbouring rays, along the coarser axis.
  double spacing;
};

/// The column and row of each ray. Nothing unless they lie on lines along at least one axis of the chart, and on a
/// grid of a reasonable size.
[[nodiscard]] std::optional<RayLattice> find_lattice(const ScanRays& rays, const std::vector<RayPair>& pairs,
                                                     const RayChart& chart);

}  // namespace rangeseg
