#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "fit/quadric_fitter.hpp"
#include "fit/regression.hpp"
#include "sources/image/noise/noise.hpp"

// The per-pixel work between a surface and the cells of a grid. A residual is the measured w less the surface's.

namespace rangeseg {

/// A piece with its residuals from some surface, in units of its cell's noise.
struct CellResidual : Piece {
  float mean = 0;
  /// The sum of squares about the mean.
  float scatter = 0;
};

[[nodiscard]] inline int pixels_of(std::span<const CellResidual> members) {
  int pixels = 0;
  for (const CellResidual& member : members) pixels += count(member.mask);
  return pixels;
}

/// Which of the `stride` members from `first` on stands for them all. Always the first would fall in step with the rows
/// of a strip, and see only one column of it.
[[nodiscard]] inline const CellResidual& representative(std::span<const CellResidual> members, std::size_t first,
                                                        int stride) {
  if (stride == 1) return members[first];
  constexpr std::uint32_t kGolden = 0x9E3779B9;  // 2^32 over the golden ratio, whose multiples spread most evenly.
  const std::uint64_t choices = std::min<std::size_t>(stride, members.size() - first);
  const std::uint32_t fraction = static_cast<std::uint32_t>(first) / stride * kGolden;
  return members[first + (fraction * choices >> 32U)];
}

/// A surface in the single precision of the kernels.
struct Probe {
  Probe(const Model& model, const Grid& grid);

  bool flat;
  /// A plane is w = slopes . ray.
  std::array<float, 3> slopes;
  std::array<float, 3> point;
  std::array<float, 3> normal;
  /// xx, yy, zz, xy, xz, yz.
  std::array<float, 6> form;
};

/// A grid with the variance of each of its cells.
struct Cells {
  Cells(const Grid& samples, const Noise& measured) : grid(samples), noise(measured), variance(measured.variance) {}

  const Grid& grid;
  const Noise& noise;
  std::span<const float> variance;
};

/// Sets each member's mean and scatter. While the scatter exceeds `limit`, drops up to three spikes from its mask.
void measure(const Cells& cells, const Probe& probe, std::span<CellResidual> members, float limit);

/// Adds every `stride`-th member's points to a fitter, weighted to stand for all.
void add_points(const Cells& cells, std::span<const CellResidual> members, int stride, QuadricFitter& fitter);

/// Adds the foot points of every `stride`-th member, leaving out rays that miss the surface or nearly graze it.
void add_feet(const Cells& cells, std::span<const CellResidual> members, int stride, Regression& regression);

/// Where the first of two surfaces that meet gives way to the second.
struct Divide {
  enum class Rule : std::uint8_t {
    /// They cross, and the further one shows.
    ridge,
    /// They cross, and the nearer one shows.
    valley,
    /// They touch along a plane, whose normal points to the first.
    plane
  };
  Rule rule;
  Vector3 normal = Vector3::Zero();
  Vector3 point = Vector3::Zero();
};

/// The pixels of a cell whose rays pass on the first surface's side of a divide.
[[nodiscard]] Mask first_side(const Grid& grid, const Probe& first, const Probe& second, const Divide& divide,
                              int cell);

/// The best claims so far on the pixels of one cell.
struct Contest {
  /// What smoothing adds to w.
  Tile smoothing;
  Tile best;
};

/// Smooths each pixel with those pairs of opposite neighbours that lie in line with it, and clears the claims.
void open_contest(const Cells& cells, int cell, Contest& contest);

struct Bid {
  /// The pixels within `tolerance` of the surface.
  Mask fitting;
  /// Those of them that no earlier bid fitted better.
  Mask won;
};

/// Offers a surface, raised by `offset`, to the pixels of a piece. Both lengths are in w.
Bid bid(const Grid& grid, const Probe& probe, const Piece& piece, float offset, float tolerance, Contest& contest);

}  // namespace rangeseg
