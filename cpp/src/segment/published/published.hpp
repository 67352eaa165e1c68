#pragma once

#include <optional>
#include <span>
#include <vector>

#include "rangeseg/segment.hpp"
#include "segment/published/outliers.hpp"
#include "sources/image/grid/grid.hpp"

namespace rangeseg {

/// What the three modules of Wang et al. 2002, Fig. 1, make of a grid. Each list has one entry for each region.
struct PublishedRegions {
  std::vector<Mask> outliers;
  DistanceHistogram histogram;
  std::vector<Model> models;
  /// The sels that each region took, less their outliers.
  std::vector<std::vector<CellResidual>> dominant;
  /// Its pixels after the point-based refinement.
  std::vector<std::vector<CellResidual>> refined;
};

/// For both functions, `options.published` must be set.
[[nodiscard]] PublishedRegions find_published_regions(const Grid& grid, const Options& options);

/// The refit of a face of the region that had `model`. Nothing if its pixels fix no surface of an allowed kind.
[[nodiscard]] std::optional<Surface> refit_published(const Grid& grid, const Options& options, const Model& model,
                                                     std::span<const CellResidual> members);

}  // namespace rangeseg
