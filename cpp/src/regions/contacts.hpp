#pragma once

#include <vector>

#include "regions/region.hpp"

namespace rangeseg {

/// A piece of each of two regions, in cells side by side or with one free cell between them.
struct Link {
  Piece first;
  Piece second;
};

/// The border between two regions, the lower number first.
struct Contact {
  int first;
  int second;
  std::vector<Link> links;

  /// A place halfway along it.
  [[nodiscard]] const Piece& middle() const { return links[links.size() / 2].second; }
};

/// In the order of their regions' numbers.
[[nodiscard]] std::vector<Contact> find_contacts(const CellSource& cells, const Regions& regions, int threads);

}  // namespace rangeseg
