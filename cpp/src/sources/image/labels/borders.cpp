#include "sources/image/labels/borders.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "rangeseg/interrupt.hpp"

namespace rangeseg {

void Borders::reset(const Grid& grid) {
  inner_.assign(grid.lattice().size(), {});
  claims_.clear();
  contested_.clear();
}

Bid Borders::offer(const TestLimits& tests, const Probe& probe, int number, const Visit& visit) {
  Claim& inner = inner_[visit.cell];
  if (inner.region == kNobody) {
    inner.region = kNobody - 1 - static_cast<int>(claims_.size());
    if (contests_.size() == claims_.size()) contests_.emplace_back();
    open_contest(tests.cells(), visit.cell, contests_[claims_.size()]);
    claims_.emplace_back();
    contested_.push_back(visit.cell);
  }
  const Piece piece = {visit.cell, tests.grid().valid[visit.cell]};
  const Bid result = bid(tests.grid(), probe, piece, visit.offset, visit.tolerance, contests_[contest_of(inner)]);
  if (result.fitting == 0) return result;
  auto& claims = claims_[contest_of(inner)];
  for (Claim& claim : claims) claim.won &= ~result.won;
  auto* place = std::ranges::find(claims, kNobody, &Claim::region);
  if (place == claims.end())
    place = std::ranges::min_element(claims, {}, [](const Claim& claim) { return count(claim.won); });
  *place = {number, result.won, result.fitting};
  return result;
}

void Borders::flood(const TestLimits& tests, CellOwners& owners, const Region& region, int number,
                    std::vector<Visit>& visits) {
  const Grid& grid = tests.grid();
  constexpr int kDeepest = 6;  // Smooth cells.
  const Probe probe(region.model, grid);
  for (const Visit& visit : visits) owners.visit[visit.cell] = owners.visits;
  for (std::size_t next = 0; next < visits.size(); ++next) {
    const Visit visit = visits[next];
    const Bid result = offer(tests, probe, number, visit);
    // Any surface fits a thread of pixels where it cuts another. So only edges, which no region explains, lead further.
    const bool is_edge = std::isnan(grid.cells.w[visit.cell]);
    const int depth = visit.depth + (is_edge ? 0 : 1);
    if (depth > kDeepest) continue;
    const std::array<int, 4> near = grid.neighbours(visit.cell);
    for (int side = 0; side < 4; ++side) {
      const int cell = near[side];
      const bool reaches = (result.won & kEdges[side]) != 0 || owners.owner[visit.cell] == number;
      if (!reaches || owners.visit[cell] == owners.visits || inner_[cell].region >= 0 || grid.valid[cell] == 0)
        continue;
      owners.visit[cell] = owners.visits;
      visits.push_back({cell, visit.offset, visit.tolerance, depth});
    }
  }
}

void Borders::claim(const TestLimits& tests, CellOwners& owners, const std::vector<Region>& regions,
                    std::size_t first) {
  const Grid& grid = tests.grid();
  constexpr float kNoticeable = 0.1F;
  std::vector<std::vector<Visit>> rims(regions.size());
  for (auto number = static_cast<int>(first); number < std::ssize(regions); ++number) {
    if (regions[number].members.empty()) continue;
    const Limits limits = tests.limits(regions[number]);
    const Probe probe(regions[number].model, grid);
    const auto is_own = [&](int cell) { return owners.owner[cell] == number; };
    for (const CellResidual& member : regions[number].members) {
      const int cell = member.cell;
      if (inner_[cell].region == kNobody && std::ranges::all_of(grid.neighbours(cell), is_own)) {
        inner_[cell] = {number, member.mask, member.mask};
      } else if (inner_[cell].region < 0) {
        const float sigma = std::sqrt(tests.cells().variance[cell]);
        CellResidual now = member;
        if (limits.shared > kNoticeable) measure(tests.cells(), probe, {&now, 1}, limits.scatter);
        rims[number].push_back({cell, limits.shared * now.mean * sigma, limits.pixel * sigma, 0});
      }
    }
  }
  for (auto number = static_cast<int>(first); number < std::ssize(regions); ++number) {
    InterruptScope::check();
    ++owners.visits;
    if (!rims[number].empty()) flood(tests, owners, regions[number], number, rims[number]);
  }
}

void Borders::grant(const Piece& piece, int region) {
  Claim& inner = inner_[piece.cell];
  if (inner.region == kNobody) {
    inner.region = kNobody - 1 - static_cast<int>(claims_.size());
    claims_.emplace_back();
    contested_.push_back(piece.cell);
  }
  *std::ranges::min_element(claims_[contest_of(inner)], {}, [](const Claim& claim) { return count(claim.won); }) = {
      region, piece.mask, piece.mask};
}

void Borders::divide(const Grid& grid, std::span<const Junction> junctions, const std::vector<Region>& regions) {
  std::vector<Probe> probes;
  probes.reserve(regions.size());
  for (const Region& region : regions) probes.emplace_back(region.model, grid);
  const auto pair = [](const Junction& junction) { return std::pair(junction.first, junction.second); };
  for (std::size_t contest = 0; contest < claims_.size(); ++contest) {
    // Regions bid in the order of their numbers.
    auto& claims = claims_[contest];
    for (int k = 1; k < kClaims && claims[k].region != kNobody; ++k) {
      for (int j = 0; j < k; ++j) {
        Claim& first = claims[j];
        Claim& second = claims[k];
        const Mask shared = first.fitting & second.fitting & (first.won | second.won);
        if (shared == 0) continue;
        const auto junction = std::ranges::lower_bound(junctions, std::pair(first.region, second.region), {}, pair);
        if (junction == junctions.end() || pair(*junction) != std::pair(first.region, second.region)) continue;
        const Mask firsts =
            first_side(grid, probes[first.region], probes[second.region], junction->divide, contested_[contest]);
        first.won = (first.won & ~shared) | (shared & firsts);
        second.won = (second.won & ~shared) | (shared & ~firsts);
      }
    }
  }
}

std::vector<Mask> Borders::leftovers(const Grid& grid) const {
  std::vector<Mask> left = grid.valid;
  for (int cell = 0; cell < std::ssize(left); ++cell) {
    each_claim(cell, [&](const Claim& claim) { left[cell] &= ~claim.won; });
  }
  return left;
}

std::vector<Contact> Borders::overlaps() const {
  std::vector<Contact> contacts;
  for (std::size_t contest = 0; contest < claims_.size(); ++contest) {
    const auto& claims = claims_[contest];
    for (int k = 1; k < kClaims; ++k) {
      for (int j = 0; j < k && claims[k].region != kNobody; ++j) {
        if ((claims[j].fitting & claims[k].fitting) != 0)
          contacts.push_back({claims[j].region, claims[k].region, contested_[contest]});
      }
    }
  }
  const auto pair = [](const Contact& contact) { return std::tuple(contact.first, contact.second); };
  std::ranges::stable_sort(contacts, {}, pair);
  const auto is_repeat = [&](const Contact& a, const Contact& b) { return pair(a) == pair(b); };
  contacts.erase(std::unique(contacts.begin(), contacts.end(), is_repeat), contacts.end());
  return contacts;
}

}  // namespace rangeseg
