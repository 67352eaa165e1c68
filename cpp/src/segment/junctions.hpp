#pragma once

#include <span>
#include <vector>

#include "segment/judge.hpp"
#include "segment/territory.hpp"

// Where two surfaces run into each other, both fit a band of pixels and the noise would decide between them. The
// surfaces themselves say far better where one ends.

namespace rangeseg {

/// Two regions that lie side by side, and a cell in the middle of where they do.
struct Contact {
  int first;
  int second;
  int cell;
};

/// The regions whose cells touch or are one cell apart, in the order of their numbers.
[[nodiscard]] std::vector<Contact> find_contacts(const Grid& grid, const Territory& territory,
                                                 const std::vector<Region>& regions);

/// Two regions whose surfaces meet, and the line between them.
struct Junction {
  int first;
  int second;
  Divide divide;
  /// Whether both surfaces fit whole cells beside the line.
  bool is_wide;
};

[[nodiscard]] std::vector<Junction> find_junctions(const Judge& judge, std::span<const Contact> contacts,
                                                   const std::vector<Region>& regions);

/// Hands the cells on the wrong side of each wide junction to the other region, and refits both. Returns whether any moved.
bool straighten(const Judge& judge, std::span<const Junction> junctions, Territory& territory, std::vector<Region>& regions);

}  // namespace rangeseg
