#pragma once

#include "cells/junction.hpp"
#include "sources/image/kernels/probe.hpp"
#include "sources/image/sampling.hpp"

namespace rangeseg {

/// The best claims so far on the pixels of one cell.
struct Contest {
  /// Smooths each pixel with those pairs of opposite neighbours that lie in line with it. It has no claims yet.
  Contest(const Samples& samples, int cell);

  /// What smoothing adds to w.
  Tile smoothing;
  Tile best;
};

/// A surface's offer for the pixels of a cell. Lengths are in w.
struct Bid {
  int cell;
  /// By which the surface is raised.
  float offset;
  float tolerance;
  /// How much better than a rival it must fit.
  float handicap;
  /// Where the cell's contest stands.
  int contest = 0;
  /// The outcome: the pixels within the tolerance, and those of them that no earlier bid fitted better.
  Mask fitting = 0;
  Mask won = 0;
};

/// Sets the outcome of each bid. They are for different cells.
void place_bids(const Grid& grid, const Probe& probe, std::span<Bid> bids, std::span<Contest> contests);

/// The pixels of a cell whose rays pass on the first surface's side of a junction.
[[nodiscard]] Mask first_side(const Grid& grid, const Probe& first, const Probe& second, const Junction& junction,
                              int cell);

}  // namespace rangeseg
