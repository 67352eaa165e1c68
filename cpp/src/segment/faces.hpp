#pragma once

#include <span>
#include <vector>

#include "segment/borders.hpp"

namespace rangeseg {

/// The connected pixels of a region.
struct Face {
  int region;
  int pixels;
  std::vector<Member> members;
};

/// Splits the claims into connected faces. Specks go to a face beside them that fits them, or to none.
/// `now` gives the number that each region goes by after merging.
[[nodiscard]] std::vector<Face> find_faces(const Judge& judge, const Borders& borders, std::span<const int> now);

}  // namespace rangeseg
