#pragma once

#include <span>
#include <utility>
#include <vector>

#include "cells/marks.hpp"
#include "sources/image/kernels/contest.hpp"
#include "sources/image/labels/bidding.hpp"

namespace rangeseg {

/// The bidding for the pixels of one zone. Auctions of different zones may run at once.
class Auction {
 public:
  /// A region's bid for a cell of another zone.
  struct Crossing {
    int region;
    Bid bid;
  };

  /// About `shared` cells are up for bids.
  Auction(const ImageCells& cells, std::span<const Bidder> bidders, Claims& claims, std::size_t shared);

  /// Bids on a region's rim, and on from there wherever it wins the pixels at a cell's edge.
  void flood_from_rim(int region, std::span<CellResidual> rim);
  /// Carries on the floods that have reached the zone from others.
  void flood_from(std::vector<Crossing> arrivals);

  /// Where the floods have left the zone.
  std::vector<Crossing> departures;

 private:
  void place_wave(int region, const Probe& probe);
  /// Replaces the wave by the open cells beyond the edges that it won.
  void advance(int region);

  const ImageCells& cells_;
  std::span<const Bidder> bidders_;
  Claims& claims_;
  /// Of the zone's cells, from its first.
  Marks marks_;
  std::vector<Bid> wave_;
  std::vector<Bid> last_wave_;
  std::vector<std::pair<int, const Bid*>> steps_;
  /// One for each shared cell.
  std::vector<Contest> contests_;
};

}  // namespace rangeseg
