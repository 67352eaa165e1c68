#pragma once

#include <vector>

#include "segment/judge.hpp"
#include "segment/territory.hpp"

namespace rangeseg {

/// Two regions that lie side by side, and a cell where they do.
struct Contact {
  int first;
  int second;
  int cell;
};

/// The regions whose cells touch or are one cell apart, across the seam of a full turn too.
[[nodiscard]] std::vector<Contact> find_contacts(const Grid& grid, const Territory& territory,
                                                 const std::vector<Region>& regions);

/// Merges neighbours that are one surface, the most reliable first. A region that is absorbed is left with no members.
/// Returns the number that each region now goes by.
std::vector<int> merge_regions(const Judge& judge, std::vector<Contact> contacts, std::vector<Region>& regions);

}  // namespace rangeseg
