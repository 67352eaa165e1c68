#pragma once

#include <span>
#include <vector>

#include "regions/cell_owners.hpp"
#include "regions/test_limits.hpp"

// Where two surfaces run into each other, both fit a band of pixels and the noise would decide between them. The
// surfaces themselves say far better where one ends.

namespace rangeseg {

/// Two regions that lie side by side, and a cell in the middle of where they do.
struct Contact {
  int first;
  int second;
  int cell;
  /// In sides of cells.
  int length = 1;
};

/// The regions whose cells touch or are one cell apart, in the order of their numbers.
[[nodiscard]] std::vector<Contact> find_contacts(const Grid& grid, const CellOwners& owners);

/// Two surfaces near a point, each scaled to measure length.
struct Meeting {
  Meeting(const Model& first, const Model& second, const Vector3& point);
  /// At a cell, whose noise and width it then knows.
  Meeting(const TestLimits& tests, const Model& first, const Model& second, int cell);

  /// How far the first surface lies behind the second, and how that changes along them.
  [[nodiscard]] double gap() const { return (b.point - a.point).dot(a.normal() + b.normal()) / 2; }
  [[nodiscard]] Vector3 opening() const { return a.normal() - b.normal(); }

  Model a;
  Model b;
  /// The cell's unit of noise, as a length along the normal.
  double sigma = 0;
  double cell_width = 0;
};

/// Two regions whose surfaces meet, and the line between them.
struct Junction {
  int first;
  int second;
  Divide divide;
  /// Whether both surfaces fit whole cells beside the line.
  bool is_wide;
};

[[nodiscard]] std::vector<Junction> find_junctions(const TestLimits& tests, std::span<const Contact> contacts,
                                                   const std::vector<Region>& regions);

/// Hands the cells on the wrong side of each wide junction to the other region, and refits both. Returns whether any
/// moved.
bool straighten(const TestLimits& tests, std::span<const Junction> junctions, CellOwners& owners,
                std::vector<Region>& regions);

}  // namespace rangeseg
