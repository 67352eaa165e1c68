#pragma once

#include "cells/junction.hpp"
#include "sources/image/kernels/probe.hpp"
#include "sources/image/sampling.hpp"

namespace rangeseg {

/// The best claims so far on the pixels of one cell.
struct Contest {
  /// What smoothing adds to w.
  Tile smoothing;
  Tile best;
};

/// Smooths each pixel with those pairs of opposite neighbours that lie in line with it, and clears the claims.
void open_contest(const Samples& samples, int cell, Contest& contest);

struct Bid {
  /// The pixels within `tolerance` of the surface.
  Mask fitting;
  /// Those of them that no earlier bid fitted better.
  Mask won;
};

/// Lengths in w.
struct BidTerms {
  /// By which the surface is raised.
  float offset;
  float tolerance;
  /// How much better than a rival it must fit.
  float handicap;
};

/// Offers a surface to the pixels of a piece.
Bid bid(const Grid& grid, const Probe& probe, const Piece& piece, const BidTerms& terms, Contest& contest);

/// The pixels of a cell whose rays pass on the first surface's side of a junction.
[[nodiscard]] Mask first_side(const Grid& grid, const Probe& first, const Probe& second, const Junction& junction,
                              int cell);

}  // namespace rangeseg
