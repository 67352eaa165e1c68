#include "sources/image/labels/bidding.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/statistics.hpp"
#include "cells/marks.hpp"
#include "rangeseg/interrupt.hpp"
#include "sources/image/kernels/contest.hpp"

namespace rangeseg {
namespace {

/// Any surface fits a thread of pixels where it cuts another. So a bid must be better by this share of its tolerance
/// for each cell that it lies from its region, up to kMostHandicap.
constexpr float kHandicap = 0.05F;
constexpr float kMostHandicap = 0.3F;
/// A face that undulates but is smooth, as the ground is, must not take in a hedge. So its pixels may be at most this
/// many times as far off as they scatter within its cells.
constexpr float kRoughest = 4.5F;

/// The usual deviation of measured pixels about the mean of their cell, and at least that of the noise.
float roughness_of(std::span<const CellResidual> members, const ErrorModel& errors) {
  std::vector<float> variances;
  for (std::size_t k = 0; k < members.size(); k += stride_for(members.size(), kEnoughCells)) {
    const int pixels = count(members[k].mask);
    if (pixels >= kCellPixels / 2) variances.push_back(members[k].scatter / static_cast<float>(pixels - 1));
  }
  return std::sqrt(
      std::max(variances.empty() ? 0 : quantile<float>(variances, 0.5), static_cast<float>(errors.total())));
}

/// Gives each region the cells that it holds whole and whose neighbours it holds too. Returns the other members of
/// each.
std::vector<std::vector<CellResidual>> take_inner_cells(const Grid& grid, std::span<const Bidder> bidders,
                                                        Claims& claims) {
  std::vector<int> holder(grid.valid.size(), kNobody);
  for (int number = 0; number < std::ssize(bidders); ++number) {
    for (const CellResidual& member : bidders[number].members) {
      const Mask valid = grid.valid[member.cell];
      if (member.mask == valid || 4 * count(member.mask) > 3 * count(valid)) holder[member.cell] = number;
    }
  }
  std::vector<std::vector<CellResidual>> rims(bidders.size());
  for (int number = 0; number < std::ssize(bidders); ++number) {
    const auto is_own = [&](int cell) { return holder[cell] == number; };
    for (const CellResidual& member : bidders[number].members) {
      if (member.mask == grid.valid[member.cell] && std::ranges::all_of(grid.neighbours(member.cell), is_own)) {
        claims.give_whole(member.cell, number);
      } else {
        rims[number].push_back(member);
      }
    }
  }
  return rims;
}

class Auction {
 public:
  /// About `shared` cells are up for bids.
  Auction(const ImageCells& cells, Claims& claims, std::size_t shared)
      : cells_(cells), claims_(claims), marks_(cells.size()) {
    contests_.reserve(shared);
    claims.shared.reserve(shared);
  }

  /// Bids on a region's rim, and on from there wherever it wins the pixels at a cell's edge.
  void flood(const Bidder& bidder, int number, std::span<CellResidual> rim) {
    const Grid& grid = cells_.grid();
    const Probe probe(*bidder.model, grid);
    start(bidder, rim);
    for (std::size_t next = 0; next < visits_.size(); ++next) {
      const Visit visit = visits_[next];
      const Mask won = offer(probe, number, visit);
      BidTerms further = visit.terms;
      further.handicap = std::min(further.handicap + kHandicap * further.tolerance, kMostHandicap * further.tolerance);
      const bool is_held = next < rim.size() && 2 * count(rim[next].mask) > count(grid.valid[visit.cell]);
      for (int side = 0; side < 4; ++side) {
        const int cell = grid.neighbours(visit.cell)[side];
        const bool reaches = is_held || (won & kEdges[side]) != 0;
        if (reaches && grid.valid[cell] != 0 && !claims_.is_whole(cell) && marks_.visit(cell))
          visits_.push_back({cell, further});
      }
    }
  }

 private:
  /// A cell for a region to bid on, with what the member that led there knows of the residuals, in w.
  struct Visit {
    int cell;
    BidTerms terms;
  };

  void start(const Bidder& bidder, std::span<CellResidual> rim) {
    const auto& [grid, noise] = cells_.samples();
    float allowed = bidder.tolerance;
    if (bidder.uneven > 0) {
      cells_.measure(*bidder.model, rim, std::numeric_limits<float>::infinity());
      allowed = std::min(allowed, kRoughest * roughness_of(rim, noise.errors));
    }
    marks_.clear();
    visits_.clear();
    for (const CellResidual& member : rim) {
      const float sigma = std::sqrt(noise.variance_of(grid, member));
      const auto followed =
          static_cast<float>(bidder.uneven / (bidder.uneven + noise.errors.mean_of(count(member.mask))));
      const float offset = bidder.uneven > 0 ? followed * member.mean : 0;
      marks_.visit(member.cell);
      const float tolerance = allowed * sigma;
      const float missing =
          1 - static_cast<float>(count(member.mask)) / static_cast<float>(count(grid.valid[member.cell]));
      visits_.push_back({member.cell, {offset * sigma, tolerance, kHandicap * tolerance * missing}});
    }
  }

  Mask offer(const Probe& probe, int number, const Visit& visit) {
    const std::size_t place = claims_.share(visit.cell);
    if (place == contests_.size()) open_contest(cells_.samples(), visit.cell, contests_.emplace_back());
    const Piece piece = {visit.cell, cells_.grid().valid[visit.cell]};
    const Bid result = bid(cells_.grid(), probe, piece, visit.terms, contests_[place]);
    if (result.fitting != 0) claims_.shared[place].add({number, result.won, result.fitting});
    return result.won;
  }

  const ImageCells& cells_;
  Claims& claims_;
  Marks marks_;
  std::vector<Visit> visits_;
  /// One for each shared cell.
  std::vector<Contest> contests_;
};

void divide(const Grid& grid, std::span<const Bidder> bidders, std::span<const Junction> junctions,
            Claims::Shared& shared) {
  const auto pair = [](const Junction& junction) { return std::pair(junction.first, junction.second); };
  // Regions bid in the order of their numbers.
  auto& claims = shared.claims;
  for (int k = 1; k < Claims::kMostInCell && claims[k].region != kNobody; ++k) {
    for (int j = 0; j < k; ++j) {
      Claim& first = claims[j];
      Claim& second = claims[k];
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

Claims bid_for_pixels(const ImageCells& cells, std::span<const Bidder> bidders, std::span<const Junction> junctions) {
  Claims claims(cells.grid());
  std::vector<std::vector<CellResidual>> rims = take_inner_cells(cells.grid(), bidders, claims);
  std::size_t on_rims = 0;
  for (const std::vector<CellResidual>& rim : rims) on_rims += rim.size();
  Auction auction(cells, claims, 2 * on_rims);
  for (int number = 0; number < std::ssize(bidders); ++number) {
    InterruptScope::check();
    auction.flood(bidders[number], number, rims[number]);
  }
  if (junctions.empty()) return claims;
  for (Claims::Shared& shared : claims.shared) divide(cells.grid(), bidders, junctions, shared);
  return claims;
}

}  // namespace rangeseg
