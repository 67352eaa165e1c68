#include "sources/image/labels/auction.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/statistics.hpp"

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
  const int stride = stride_for(members.size(), kEnoughCells);
  variances.reserve(2 * kEnoughCells);
  for (std::size_t k = 0; k < members.size(); k += stride) {
    const int pixels = count(members[k].mask);
    if (pixels >= kCellPixels / 2) variances.push_back(members[k].scatter / static_cast<float>(pixels - 1));
  }
  return std::sqrt(
      std::max(variances.empty() ? 0 : quantile<float>(variances, 0.5), static_cast<float>(errors.total())));
}

}  // namespace

Auction::Auction(const ImageCells& cells, std::span<const Bidder> bidders, Claims& claims, std::size_t shared)
    : cells_(cells), bidders_(bidders), claims_(claims), marks_(claims.end - claims.first) {
  contests_.reserve(shared);
  claims.shared.reserve(shared);
}

void Auction::flood_from_rim(int region, std::span<CellResidual> rim) {
  const auto& [grid, noise] = cells_.samples();
  const Bidder& bidder = bidders_[region];
  float allowed = bidder.tolerance;
  if (bidder.uneven > 0) {
    cells_.measure(*bidder.model, rim, std::numeric_limits<float>::infinity());
    allowed = std::min(allowed, kRoughest * roughness_of(rim, noise.errors));
  }
  // An uneven face follows each member's own offset, the more closely the more pixels show it.
  std::array<float, kCellPixels + 1> followed = {};
  for (int pixels = 1; pixels <= kCellPixels && bidder.uneven > 0; ++pixels)
    followed[pixels] = bidder.uneven / (bidder.uneven + static_cast<float>(noise.errors.mean_of(pixels)));
  marks_.clear();
  wave_.resize(rim.size());
  for (std::size_t k = 0; k < rim.size(); ++k) {
    const CellResidual& member = rim[k];
    const float sigma = std::sqrt(noise.variance_of(grid, member));
    const int pixels = count(member.mask);
    const float missing = 1 - static_cast<float>(pixels) / static_cast<float>(count(grid.valid[member.cell]));
    marks_.visit(member.cell - claims_.first);
    wave_[k] = {member.cell, followed[pixels] * member.mean * sigma, allowed * sigma,
                kHandicap * allowed * sigma * missing};
  }
  const Probe probe(*bidder.model, grid);
  place_wave(region, probe);
  // A cell that it mostly held leads on whatever it won.
  for (std::size_t k = 0; k < rim.size(); ++k)
    wave_[k].won |= 2 * count(rim[k].mask) > count(grid.valid[rim[k].cell]) ? kWholeCell : 0;
  for (advance(region); !wave_.empty(); advance(region)) place_wave(region, probe);
}

void Auction::flood_from(std::vector<Crossing> arrivals) {
  std::erase_if(arrivals, [&](const Crossing& one) { return claims_.is_closed_to(one.region, one.bid.cell); });
  std::ranges::stable_sort(arrivals, {}, &Crossing::region);
  for (auto next = arrivals.begin(); next != arrivals.end();) {
    const int region = next->region;
    marks_.clear();
    for (; next != arrivals.end() && next->region == region; ++next) {
      if (marks_.visit(next->bid.cell - claims_.first)) wave_.push_back(next->bid);
    }
    for (const Probe probe(*bidders_[region].model, cells_.grid()); !wave_.empty();) {
      place_wave(region, probe);
      advance(region);
      std::erase_if(wave_, [&](const Bid& bid) { return claims_.is_closed_to(region, bid.cell); });
    }
  }
}

void Auction::place_wave(int region, const Probe& probe) {
  for (Bid& bid : wave_) {
    bid.contest = claims_.share(bid.cell);
    if (bid.contest == std::ssize(contests_)) contests_.emplace_back(cells_.samples(), bid.cell);
  }
  place_bids(cells_.grid(), probe, wave_, contests_);
  for (const Bid& bid : wave_) {
    if (bid.fitting != 0) claims_.shared[bid.contest].add({region, bid.won, bid.fitting});
  }
}

void Auction::advance(int region) {
  const Grid& grid = cells_.grid();
  std::swap(wave_, last_wave_);
  // Which those are cannot be foreseen, so each is written down and then kept or not, with no branch.
  steps_.resize(std::max(steps_.size(), 4 * last_wave_.size()));
  std::size_t size = 0;
  for (const Bid& bid : last_wave_) {
    for (int side = 0; side < 4; ++side) {
      const int cell = grid.neighbours(bid.cell)[side];
      int is_open = static_cast<int>((bid.won & kEdges[side]) != 0) & static_cast<int>(grid.valid[cell] != 0);
      if (claims_.covers(cell))
        is_open &= static_cast<int>(!claims_.is_whole(cell)) & static_cast<int>(!marks_.has(cell - claims_.first));
      steps_[size] = {cell, &bid};
      size += is_open;
    }
  }
  wave_.clear();
  for (const auto& [cell, from] : std::span(steps_).first(size)) {
    const float handicap = std::min(from->handicap + kHandicap * from->tolerance, kMostHandicap * from->tolerance);
    if (!claims_.covers(cell)) {
      departures.push_back({region, {cell, from->offset, from->tolerance, handicap}});
    } else if (marks_.visit(cell - claims_.first)) {
      wave_.push_back({cell, from->offset, from->tolerance, handicap});
    }
  }
}

}  // namespace rangeseg
