#include "sources/image/labels/bidding.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/pages.hpp"
#include "base/threads.hpp"
#include "rangeseg/interrupt.hpp"
#include "sources/image/labels/auction.hpp"

namespace rangeseg {
namespace {

/// How many cells a zone has: enough to outweigh handing it out, and in enough rows that few floods leave it.
int zone_size(const Lattice& lattice) {
  constexpr int kFewestCells = 1200;
  constexpr int kFewestRows = 12;
  const int rows = lattice.size() / lattice.stride();
  const int zones = std::max(1, std::min(lattice.size() / kFewestCells, rows / kFewestRows));
  return (rows + zones - 1) / zones * lattice.stride();
}

/// Members of a region that follow one another, and lie in one zone.
struct Stretch {
  int region;
  std::span<const CellResidual> members;
};

/// The stretches of each zone, in the order of their regions.
std::vector<std::vector<Stretch>> stretches_of(std::span<const Bidder> bidders, std::span<const Claims> zones) {
  std::vector<std::vector<Stretch>> stretches(zones.size());
  for (int region = 0; region < std::ssize(bidders); ++region) {
    for (std::span<const CellResidual> left = bidders[region].members; !left.empty();) {
      const int zone = left.front().cell / zones[0].end;
      const auto is_inside = [&claims = zones[zone]](const Piece& piece) { return claims.covers(piece.cell); };
      const auto size = static_cast<std::size_t>(std::find_if_not(left.begin(), left.end(), is_inside) - left.begin());
      stretches[zone].push_back({region, left.first(size)});
      left = left.subspan(size);
    }
  }
  return stretches;
}

/// For each cell, the region that has over three quarters of it, and whether it has all.
class Holders {
 public:
  explicit Holders(const Grid& grid) : valid_(grid.valid), stride_(grid.lattice().stride()) {
    refill(codes_, valid_.size() + 2 * static_cast<std::size_t>(stride_), 2 * kNobody);
  }

  void enter(const Stretch& stretch) {
    for (const Piece& piece : stretch.members) {
      const Mask valid = valid_[piece.cell];
      int& code = codes_[piece.cell + stride_];
      const std::array<int, 2> choices = {code, 2 * stretch.region + static_cast<int>(piece.mask == valid)};
      code = choices[static_cast<int>(4 * count(piece.mask) > 3 * count(valid))];
    }
  }

  /// A function of a cell: the region that has all of it and holds its neighbours too, or else kNobody.
  [[nodiscard]] auto inner() const {
    return [codes = &codes_[stride_], stride = stride_](int cell) {
      const int own = codes[cell];
      const int others = (codes[cell - 1] ^ own) | (codes[cell + 1] ^ own) | (codes[cell - stride] ^ own) |
                         (codes[cell + stride] ^ own);
      return ((others >> 1) | (~own & 1)) == 0 ? own >> 1 : kNobody;
    };
  }

 private:
  std::span<const Mask> valid_;
  int stride_;
  /// Twice the region, plus 1 if it has all. There is a spare row at each end.
  std::vector<int> codes_;
};

/// Gives each region the cells that it holds whole and whose neighbours it holds too, and lets it bid from the others.
std::unique_ptr<Auction> hold_auction(const ImageCells& cells, std::span<const Bidder> bidders,
                                      std::span<const Stretch> stretches, const Holders& holders, Claims& claims) {
  claims.give_whole(holders.inner());
  std::size_t size = 0;
  for (const Stretch& stretch : stretches) size += stretch.members.size();
  std::vector<CellResidual> rims(size);
  // Each region, and where its rim ends.
  std::vector<std::pair<int, std::size_t>> ends;
  size = 0;
  for (const auto& [region, members] : stretches) {
    // Rim and inner cells alternate at random, so there is no branch on which a member is.
    for (const CellResidual& member : members) {
      rims[size] = member;
      size += static_cast<int>(!claims.is_whole(member.cell));
    }
    if (ends.empty() || ends.back().first != region) ends.emplace_back(region, 0);
    ends.back().second = size;
  }
  auto auction = std::make_unique<Auction>(cells, bidders, claims, 2 * size);
  std::size_t begin = 0;
  for (const auto& [region, end] : ends) {
    InterruptScope::check();
    if (end > begin) auction->flood_from_rim(region, std::span(rims).subspan(begin, end - begin));
    begin = end;
  }
  return auction;
}

/// Hands each flood that has left its zone to the next, until all have ended.
void carry_floods_over(std::span<const std::unique_ptr<Auction>> auctions, int zone_cells) {
  for (bool is_flowing = true; is_flowing;) {
    std::vector<std::vector<Auction::Crossing>> arrivals(auctions.size());
    is_flowing = false;
    for (const std::unique_ptr<Auction>& auction : auctions) {
      for (const Auction::Crossing& crossing : std::exchange(auction->departures, {})) {
        arrivals[crossing.bid.cell / zone_cells].push_back(crossing);
        is_flowing = true;
      }
    }
    for (std::size_t zone = 0; zone < auctions.size(); ++zone) auctions[zone]->flood_from(std::move(arrivals[zone]));
  }
}

void divide(const Grid& grid, std::span<const Bidder> bidders, std::span<const Junction> junctions,
            Claims::Shared& shared) {
  const auto pair = [](const Junction& junction) { return std::pair(junction.first, junction.second); };
  auto& claims = shared.claims;
  for (int k = 1; k < shared.size; ++k) {
    for (int j = 0; j < k; ++j) {
      const bool is_in_order = claims[j].region < claims[k].region;
      Claim& first = claims[is_in_order ? j : k];
      Claim& second = claims[is_in_order ? k : j];
      const Mask both = first.fitting & second.fitting & (first.won | second.won);
      if (both == 0) continue;
      const auto junction = std::ranges::lower_bound(junctions, std::pair(first.region, second.region), {}, pair);
      if (junction == junctions.end() || pair(*junction) != std::pair(first.region, second.region)) continue;
      const Mask firsts = first_side(grid, {*bidders[first.region].model, grid}, {*bidders[second.region].model, grid},
                                     *junction, shared.cell);
      first.won = (first.won & ~both) | (both & firsts);
      second.won = (second.won & ~both) | (both & ~firsts);
    }
  }
}

}  // namespace

std::vector<Claims> bid_for_pixels(const ImageCells& cells, std::span<const Bidder> bidders,
                                   std::span<const Junction> junctions, int threads) {
  const Grid& grid = cells.grid();
  const int zone_cells = zone_size(grid.lattice());
  std::vector<Claims> zones;
  for (int first = 0; first < cells.size(); first += zone_cells)
    zones.emplace_back(grid, first, std::min(cells.size(), first + zone_cells));
  const auto each_zone = [&](const auto& task) { parallel_for(threads, static_cast<int>(zones.size()), task); };
  const std::vector<std::vector<Stretch>> stretches = stretches_of(bidders, zones);
  Holders holders(grid);
  each_zone([&](int k) {
    for (const Stretch& stretch : stretches[k]) holders.enter(stretch);
  });
  std::vector<std::unique_ptr<Auction>> auctions(zones.size());
  each_zone([&](int k) { auctions[k] = hold_auction(cells, bidders, stretches[k], holders, zones[k]); });
  carry_floods_over(auctions, zone_cells);
  if (junctions.empty()) return zones;
  each_zone([&](int k) {
    for (Claims::Shared& shared : zones[k].shared) divide(grid, bidders, junctions, shared);
  });
  return zones;
}

}  // namespace rangeseg
