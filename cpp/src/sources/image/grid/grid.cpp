#include "sources/image/grid/grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <tuple>

#include "base/pages.hpp"
#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "sources/image/grid/rows.hpp"

namespace rangeseg {
namespace {

/// Cells in one task: enough to outweigh handing it out.
constexpr int kCellsPerTask = 1024;

int cells_for(int samples) { return (samples + kCellSide - 1) / kCellSide; }

/// The rays of a distorted camera along a row. Solving for them is slow, so they come from the tiles if those are
/// `known`.
void bend_rays(const Camera& camera, const Grid& grid, bool known, int row, const Row& to) {
  for (int k = 0; k < grid.columns; ++k) {
    if (known) {
      const Piece piece = grid.piece_at(row, k);
      to.x[k] = grid.x[piece.cell].values[std::countr_zero(piece.mask)];
      to.y[k] = grid.y[piece.cell].values[std::countr_zero(piece.mask)];
    } else {
      const auto [x, y] = ray(camera, grid.source(k), grid.source(row));
      const bool exists = std::abs(x) + std::abs(y) < kWidestRange;
      to.x[k] = exists ? static_cast<float>(x) : kWidestRange;
      to.y[k] = exists ? static_cast<float>(y) : 0;
    }
    if (to.x[k] == kWidestRange) to.w[k] = kNothing;
  }
}

/// x = first + column * pitch, and likewise y, for a separable grid.
struct Axes {
  std::array<double, 2> first;
  std::array<double, 2> pitch;

  [[nodiscard]] float at(int axis, int source) const { return static_cast<float>(first[axis] + source * pitch[axis]); }
};

std::optional<Axes> axes_of(const Image& image, const Placement& placement) {
  if (const auto* map = std::get_if<HeightLayout>(&image.layout())) {
    const double scale = placement.scale;
    return Axes{{(map->corner[0] - placement.origin.x()) / scale, (map->corner[1] - placement.origin.y()) / scale},
                {map->pitch[0] / scale, map->pitch[1] / scale}};
  }
  const auto* depth = std::get_if<DepthLayout>(&image.layout());
  if (depth == nullptr || is_distorted(depth->camera)) return std::nullopt;
  const Camera& camera = depth->camera;
  return Axes{{-camera.cx / camera.fx, -camera.cy / camera.fy}, {1 / camera.fx, 1 / camera.fy}};
}

void lay_axes(const Axes& axes, Grid& grid) {
  grid.x.resize(grid.lattice().stride());
  grid.y.resize(grid.lattice().rows + 2);
  for (int pixel = 0; pixel < kCellPixels; ++pixel) {
    for (int k = 0; k < std::ssize(grid.x); ++k) {
      grid.x[k].values[pixel] = axes.at(0, grid.source((k - 1) * kCellSide + pixel % kCellSide));
    }
    for (int k = 0; k < std::ssize(grid.y); ++k) {
      grid.y[k].values[pixel] = axes.at(1, grid.source((k - 1) * kCellSide + pixel / kCellSide));
    }
  }
}

void read_bands(const Reader& reader, const std::optional<Axes>& axes, bool rays_known, int begin, int end,
                Grid& grid) {
  const std::size_t width = grid.lattice().columns * kCellSide + Band::kOverrun;
  thread_local std::vector<float> scratch;
  scratch.assign(width * kCellSide * 4, 0);
  const auto line = [&](int field, int k) {
    return std::span(scratch).subspan((field * kCellSide + k) * width, width);
  };
  Band band = {};
  for (int k = 0; k < kCellSide; ++k) {
    band.x[k] = line(0, axes ? 0 : k).data();
    band.y[k] = line(1, k).data();
    band.z[k] = grid.z_is_one ? nullptr : line(2, k).data();
    band.w[k] = line(3, k).data();
    std::ranges::fill(line(3, k).subspan(grid.columns), kNothing);
  }
  for (int k = 0; axes && k < grid.columns; ++k) scratch[k] = axes->at(0, grid.source(k));

  for (int cell_row = begin; cell_row < end; ++cell_row) {
    for (int k = 0; k < kCellSide; ++k) {
      const int row = cell_row * kCellSide + k;
      const Row to = {line(0, k), line(1, k), line(2, k), line(3, k).first(grid.columns)};
      if (row >= grid.rows) {
        std::ranges::fill(to.w, kNothing);
        continue;
      }
      reader.read(grid.source(row), grid.step, to);
      if (axes) {
        std::ranges::fill(to.y, axes->at(1, grid.source(row)));
      } else if (const auto* depth = std::get_if<DepthLayout>(&reader.image().layout())) {
        bend_rays(depth->camera, grid, rays_known, row, to);
      }
    }
    const int first = grid.lattice().at(cell_row, 0);
    const auto tiles = [&](std::vector<Tile>& field) {
      return std::span(field).subspan(first, grid.lattice().columns);
    };
    cut_tiles(band.w, tiles(grid.w), &grid.valid[first]);
    if (!axes && !rays_known) {
      cut_tiles(band.x, tiles(grid.x), nullptr);
      cut_tiles(band.y, tiles(grid.y), nullptr);
    }
    if (!grid.z_is_one) cut_tiles(band.z, tiles(grid.z), nullptr);
    grid.cells.summarize(band, cell_row);
  }
}

/// The distance between the rays of two samples; nothing unless both have a return.
std::optional<double> ray_gap(const Grid& grid, const Piece& a, const Piece& b) {
  if ((grid.valid[a.cell] & a.mask) == 0 || (grid.valid[b.cell] & b.mask) == 0) return std::nullopt;
  return (grid.ray(a.cell, std::countr_zero(a.mask)) - grid.ray(b.cell, std::countr_zero(b.mask))).norm();
}

/// Sets the grid's pitch, and finds its seams.
void survey_rays(Grid& grid) {
  constexpr int kPlaces = 24;
  constexpr double kWidestSeam = 3.5;  // Pitches: a turn seldom closes exactly.
  const Lattice& lattice = grid.lattice();
  std::array<std::vector<double>, 2> gaps;
  for (int cell = 0; cell < lattice.size(); cell += lattice.size() / kPlaces | 1) {
    while (cell + 1 < lattice.size() && grid.valid[cell] == 0) ++cell;
    const auto first = static_cast<Mask>(grid.valid[cell] & -grid.valid[cell]);
    const std::array next = {static_cast<Mask>((first & ~kRightEdge) << 1), static_cast<Mask>(first << kCellSide)};
    for (const int axis : {0, 1}) {
      if (const auto gap = ray_gap(grid, {cell, first}, {cell, next[axis]})) gaps[axis].push_back(*gap);
    }
  }
  const std::array pitch = {median_of(gaps[0], std::identity()).value_or(0),
                            median_of(gaps[1], std::identity()).value_or(0)};
  std::tie(grid.finer_pitch, grid.pitch) = std::minmax(pitch[0], pitch[1]);
  for (const int axis : {0, 1}) {
    const int length = axis == 0 ? grid.columns : grid.rows;
    const auto at = [&](int line, int k) { return axis == 0 ? grid.piece_at(line, k) : grid.piece_at(k, line); };
    std::vector<double> seam;
    for (int line = 0; !grid.z_is_one && line < (axis == 0 ? grid.rows : grid.columns); ++line) {
      if (const auto gap = ray_gap(grid, at(line, 0), at(line, length - 1))) seam.push_back(*gap);
    }
    grid.wraps[axis] =
        length > 4 * kCellSide && !seam.empty() && quantile<double>(seam, 0.5) < kWidestSeam * pitch[axis];
  }
}

/// The rim's cells are empty, and their neighbour is the first of them.
void link_cells(Grid& grid) {
  const Lattice& shape = grid.lattice();
  const auto round = [&](int axis, int k, int size) { return grid.wraps[axis] ? (k + size) % size : k; };
  refill(grid.links, 4 * static_cast<std::size_t>(shape.size()), 0);
  for (int row = 0; row < shape.rows; ++row) {
    for (int column = 0; column < shape.columns; ++column) {
      const std::array near = {
          shape.at(row, round(0, column - 1, shape.columns)), shape.at(row, round(0, column + 1, shape.columns)),
          shape.at(round(1, row - 1, shape.rows), column), shape.at(round(1, row + 1, shape.rows), column)};
      std::ranges::copy(near, &grid.links[4 * static_cast<std::size_t>(shape.at(row, column))]);
    }
  }
}

}  // namespace

void Grid::sample(const Reader& reader, int sample_step, int threads) {
  const Image& image = reader.image();
  const int sample_rows = (image.rows() + sample_step - 1) / sample_step;
  const int sample_columns = (image.columns() + sample_step - 1) / sample_step;
  if (sample_rows != rows || sample_columns != columns || sample_step != step || w.empty()) {
    lens.reset();
    links.clear();
    cells.resize({cells_for(sample_rows), cells_for(sample_columns)});
    Tile empty = {};
    empty.values.fill(kNothing);
    refill(w, lattice().size(), empty);
    valid.assign(lattice().size(), 0);
  }
  per_stride = 1.0 / lattice().stride();
  step = sample_step;
  rows = sample_rows;
  columns = sample_columns;

  const auto* depth = std::get_if<DepthLayout>(&image.layout());
  placement = reader.placement();
  central = !image.viewpoint().direction;
  z_is_one = depth != nullptr || !central;
  rounding = reader.rounding();
  quantum = reader.quantum();

  const std::optional<Axes> axes = axes_of(image, placement);
  separable = axes.has_value();
  const bool rays_known = depth != nullptr && lens == depth->camera;
  lens.reset();
  if (axes) {
    lay_axes(*axes, *this);
  } else {
    make_room(x, w.size());
    make_room(y, w.size());
  }
  make_room(z, z_is_one ? 0 : w.size());
  const int bands_per_task = std::max(1, kCellsPerTask / std::max(1, lattice().columns));
  parallel_chunks(threads, lattice().rows, bands_per_task,
                  [&](int begin, int end) { read_bands(reader, axes, rays_known, begin, end, *this); });
  if (depth != nullptr && !axes) lens = depth->camera;
  usable = valid;
  const std::array<bool, 2> wrapped = wraps;
  survey_rays(*this);
  if (links.empty() || wraps != wrapped) link_cells(*this);
}

Summary Grid::summary_of(std::span<const Piece> pieces) const {
  const std::size_t width = pieces.size() * kCellSide + Band::kOverrun;
  std::vector<float> lines(width * kCellSide * 4, 0);
  const auto line = [&](int field, int row) { return &lines[(field * kCellSide + row) * width]; };
  for (std::size_t k = 0; k < pieces.size(); ++k) {
    const auto [cell, mask] = pieces[k];
    const auto [x_tile, y_tile] = ray_tiles(cell);
    for (int pixel = 0; pixel < kCellPixels; ++pixel) {
      const std::array<float, 4> fields = {x[x_tile].values[pixel], y[y_tile].values[pixel],
                                           z_is_one ? 1 : z[cell].values[pixel],
                                           (mask >> pixel & 1U) != 0 ? w[cell].values[pixel] : kNothing};
      for (int field = 0; field < 4; ++field)
        line(field, pixel / kCellSide)[k * kCellSide + pixel % kCellSide] = fields[field];
    }
  }
  Band band = {};
  for (int row = 0; row < kCellSide; ++row) {
    band.x[row] = line(0, row);
    band.y[row] = line(1, row);
    band.z[row] = z_is_one ? nullptr : line(2, row);
    band.w[row] = line(3, row);
  }
  Summary summary;
  summary.resize({1, static_cast<int>(pieces.size())});
  summary.summarize(band, 0);
  return summary;
}

Vector3 Grid::ray(int cell, int pixel) const {
  const auto [x_tile, y_tile] = ray_tiles(cell);
  return {x[x_tile].values[pixel], y[y_tile].values[pixel], z_is_one ? 1 : z[cell].values[pixel]};
}

Vector3 Grid::point(int cell, int pixel) const {
  const Vector3 along = ray(cell, pixel);
  const double value = w[cell].values[pixel];
  return central ? Vector3(along / value) : Vector3(along.x(), along.y(), value);
}

Vector3 Grid::point(const Piece& piece) const {
  constexpr Mask kMiddle = 0x0660;
  return point(piece.cell, std::countr_zero<unsigned>((piece.mask & kMiddle) != 0 ? piece.mask & kMiddle : piece.mask));
}

}  // namespace rangeseg
