#pragma once

#include <span>
#include <vector>

#include "sources/image/labels/borders.hpp"

namespace rangeseg {

/// The connected pixels of a region.
struct Face {
  int region;
  int pixels;
  std::vector<CellResidual> members;
};

/// Splits the claims into connected faces. Specks go to a face beside them that fits them, or to none.
/// `now` gives the number that each region goes by after merging.
[[nodiscard]] std::vector<Face> find_faces(const TestLimits& tests, const Borders& borders, std::span<const int> now);

}  // namespace rangeseg
