#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sources/image/grid/reader.hpp"
#include "sources/image/grid/summary.hpp"

namespace rangeseg {

/// An image cut into cells, in one geometry for every sensor.
///
/// A pixel is a ray (x, y, z), which is exact, and a value w, which is noisy and grows toward the sensor.
///   rays from an origin   the point is (x, y, z) / w      z is 1 for a camera; other rays have unit length
///   parallel rays         the point is (x, y, w)          z is 1
/// Either way a plane is w = p . (x, y, z). Points are in working coordinates of about unit size, which fit a float.
struct Grid {
  /// Reads every `step`-th row and column.
  void sample(const Reader& reader, int step, int threads);

  [[nodiscard]] const Lattice& lattice() const { return cells.lattice; }
  [[nodiscard]] Vector<4> sensor() const { return central ? Vector<4>::UnitW() : Vector<4>::UnitZ(); }
  /// Where a cell's rays stand in `x` and in `y`.
  [[nodiscard]] std::array<int, 2> ray_tiles(int cell) const {
    if (!separable) return {cell, cell};
    const auto row = static_cast<int>((cell + 0.5) * per_stride);
    return {cell - row * lattice().stride(), row};
  }
  /// The cells to the left, right, above and below; across the seam, in a scan of a full turn.
  [[nodiscard]] std::span<const int, 4> neighbours(int cell) const {
    return std::span<const int, 4>(&links[4 * static_cast<std::size_t>(cell)], 4);
  }
  /// A cell in the middle of a block of 4 x 4 cells.
  [[nodiscard]] int middle_of_block(int row, int column) const {
    return lattice().at(row * kCellSide + kCellSide / 2, column * kCellSide + kCellSide / 2);
  }
  /// One row of blocks, each from the pixels of a piece.
  [[nodiscard]] Summary summary_of(std::span<const Piece> pieces) const;
  /// A sample as a piece of its cell.
  [[nodiscard]] Piece piece_at(int row, int column) const {
    return {lattice().at(row / kCellSide, column / kCellSide),
            static_cast<Mask>(1U << (row % kCellSide * kCellSide + column % kCellSide))};
  }
  [[nodiscard]] Vector3 ray(int cell, int pixel) const;
  [[nodiscard]] Vector3 point(int cell, int pixel) const;
  /// The pixel of a piece that is nearest to the middle of its cell.
  [[nodiscard]] Vector3 point(const Piece& piece) const;
  /// The distance between neighbouring samples at a point, across their rays.
  [[nodiscard]] double footprint(const Vector3& at) const { return pitch * range(at); }
  /// 1 / w at a point, for rays from an origin: the length of a unit of `pitch`.
  [[nodiscard]] double range(const Vector3& at) const {
    return !central ? 1 : (z_is_one ? std::abs(at.z()) : at.norm());
  }
  /// The image's row or column of a sampled one.
  [[nodiscard]] int source(int sample) const { return step * sample; }

  int step = 1;
  /// Of samples.
  int rows = 0;
  int columns = 0;
  Placement placement;
  /// Whether the rays leave one origin.
  bool central = true;
  bool z_is_one = true;
  /// Whether x depends only on the column and y only on the row, so that one row and one column of tiles hold them.
  bool separable = true;
  /// Whether the last column is next to the first, and the last row.
  std::array<bool, 2> wraps = {};
  /// The typical distance between neighbouring rays: an angle, or a length if they are parallel.
  double pitch = 0;
  /// That along the denser axis, as along a lidar's ring.
  double finer_pitch = 0;
  /// 1 / the stride of the cells: multiplying is several times faster than dividing.
  double per_stride = 0;
  /// The rounding error of the input's number type, and the step of an integer one, as working lengths.
  double rounding = 0;
  double quantum = 0;

  std::vector<Tile> x, y, z;
  /// NaN where there is no return.
  std::vector<Tile> w;
  std::vector<Mask> valid;
  /// The valid pixels that `cells` summarizes: all, unless spikes were left out.
  std::vector<Mask> usable;
  /// The four neighbours of each cell.
  std::vector<int> links;
  Summary cells;
  /// The camera whose distorted rays `x` and `y` hold: they are slow to compute, and the next frame has the same.
  std::optional<Camera> lens;
};

}  // namespace rangeseg
