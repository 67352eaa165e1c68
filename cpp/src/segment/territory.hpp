#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "segment/judge.hpp"

namespace rangeseg {

inline constexpr int kNobody = -1;

/// Which region holds each cell.
struct Territory {
  /// Frees every cell, and offers `pixels` of each to the regions that follow.
  void reset(const std::vector<Mask>& pixels) {
    open = pixels;
    owner.assign(pixels.size(), kNobody);
    cost.resize(pixels.size());
    visit.assign(pixels.size(), 0);
    visits = 0;
  }

  /// Drops from a region the members that it no longer holds, or has twice.
  void keep_own(Region& region, int number) {
    ++visits;
    std::erase_if(region.members, [&](const Member& member) {
      return owner[member.cell] != number || std::exchange(visit[member.cell], visits) == visits;
    });
  }

  /// The simplest kind that suits a region, and its cells that are clear of its border too.
  [[nodiscard]] Model choose(const Judge& judge, Region& region, int number) const {
    constexpr std::size_t kFewestInner = 6;
    const Model chosen = judge.choose(region).value_or(region.model);
    region.chosen_at = region.pixels;
    if (chosen.kind == Kind::plane) return chosen;
    std::vector<Member> inner;
    for (const Member& member : region.members) {
      const auto is_own = [&](int cell) { return owner[cell] == number; };
      if (std::ranges::all_of(judge.grid().neighbours(member.cell), is_own)) inner.push_back(member);
    }
    if (inner.size() < kFewestInner) return chosen;
    Region core(judge.cells(), std::move(inner));
    core.model = chosen;
    return judge.simplify(chosen, core).value_or(chosen);
  }

  std::vector<Mask> open;
  std::vector<int> owner;
  /// How badly the owner fits the cell. A region that fits it clearly better may take it.
  std::vector<float> cost;
  /// The number of the last walk that came by, so that a walk needs no marks of its own to clear.
  std::vector<int> visit;
  int visits = 0;
};

}  // namespace rangeseg
