#pragma once

#include <span>

#include "cells/junction.hpp"
#include "sources/image/image_cells.hpp"
#include "sources/image/labels/claims.hpp"

namespace rangeseg {

/// A region as it bids for pixels.
struct Bidder {
  const Model* model;
  std::span<const CellResidual> members;
  /// How far a pixel may lie from the surface, in units of its noise.
  float tolerance;
  /// The variance by which the face strays slowly from the surface, which the pixels beside its rim follow.
  float uneven;
};

/// Point-level refinement: inner cells go whole to their region, and the pixels of the others to the surface that fits
/// them best. Those that both regions of a junction fit go by the side of it that they lie on.
///
/// Returns the claims of each zone, from the top. The zones are the same at any number of threads.
[[nodiscard]] std::vector<Claims> bid_for_pixels(const ImageCells& cells, std::span<const Bidder> bidders,
                                                 std::span<const Junction> junctions, int threads);

}  // namespace rangeseg
