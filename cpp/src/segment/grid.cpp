#include "segment/grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>

#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "segment/rows.hpp"

namespace rangeseg {
namespace {

constexpr float kNothing = std::numeric_limits<float>::quiet_NaN();
/// Cells in one task: enough to outweigh handing it out.
constexpr int kCellsPerTask = 1024;

int cells_for(int samples) { return (samples + kCellSide - 1) / kCellSide; }

/// A few points from all over the image, to find its place and size. More are read while few have a return.
std::vector<Vector3> scout(const Image& image, std::span<const std::uint8_t> mask) {
  constexpr int kFirstLines = 8;
  constexpr std::size_t kEnough = 16;
  std::vector<Vector3> points;
  for (std::int64_t lines = kFirstLines; points.size() < kEnough; lines *= 4) {
    points.clear();
    const int down = static_cast<int>(std::max<std::int64_t>(1, image.rows() / lines));
    const int across = static_cast<int>(std::max<std::int64_t>(1, image.columns() / lines));
    for (int row = down / 2; row < image.rows(); row += down) {
      for (int column = across / 2; column < image.columns(); column += across) {
        if (!mask.empty() && mask[static_cast<std::size_t>(row) * image.columns() + column] == 0) continue;
        if (const Vec3 point = image.point(row, column); !std::isnan(point[0])) points.push_back(to_vector(point));
      }
    }
    if (down == 1 && across == 1) break;
  }
  return points;
}

Placement place(const Image& image, const std::vector<Vector3>& points) {
  const auto typical = [&](auto measure) { return median_of(points, measure).value_or(0); };
  const Viewpoint viewpoint = image.viewpoint();
  Placement placement{.origin = to_vector(viewpoint.origin)};
  if (viewpoint.direction) {
    for (int k = 0; k < 3; ++k) placement.origin[k] = typical([&](const Vector3& p) { return p[k]; });
    const Vector3 up = -to_vector(*viewpoint.direction);
    const Vector3 across = up.z() == 1 ? Vector3::UnitX() : up.unitOrthogonal();
    placement.rotation << across, up.cross(across), up;
  }
  const bool is_depth = std::holds_alternative<DepthLayout>(image.layout());
  const double size = typical([&](const Vector3& p) { return is_depth ? p.z() : (p - placement.origin).norm(); });
  if (std::isnormal(size)) placement.scale = size;
  return placement;
}

/// One row of samples on its way into tiles.
struct Row {
  std::span<float> x, y, z, w;
};

/// Converts an image's rows to rays and values.
class RowReader {
 public:
  RowReader(const Image& image, const Grid& grid, bool rays_known) : image_(image), grid_(grid), known_(rays_known) {}

  void read(int sample_row, const Row& row) {
    const int source = grid_.source(sample_row);
    std::visit([&](const auto& layout, auto values) { read(layout, values, source, row); }, image_.layout(),
               image_.values());
  }

 private:
  [[nodiscard]] std::size_t first(int source) const {
    return static_cast<std::size_t>(source) * image_.columns() + grid_.offset;
  }

  template <class T>
  void read(const DepthLayout& depth, std::span<const T> values, int source, const Row& row) {
    invert_depths(&values[first(source)], grid_.step, grid_.placement.scale / depth.scale, row.w);
    if (grid_.separable) return;
    const int sample_row = (source - grid_.offset) / grid_.step;
    for (int k = 0; k < grid_.columns; ++k) {
      if (known_) {
        const int cell = grid_.lattice().at(sample_row / kCellSide, k / kCellSide);
        const int pixel = sample_row % kCellSide * kCellSide + k % kCellSide;
        row.x[k] = grid_.x[cell].values[pixel];
        row.y[k] = grid_.y[cell].values[pixel];
      } else {
        const auto [x, y] = ray(depth.camera, grid_.source(k), source);
        row.x[k] = std::abs(x) + std::abs(y) < kWidestRange ? static_cast<float>(x) : kWidestRange;
        row.y[k] = row.x[k] < kWidestRange ? static_cast<float>(y) : 0;
      }
      if (row.x[k] == kWidestRange) row.w[k] = kNothing;
    }
  }

  template <class T>
  void read(const HeightLayout& /*map*/, std::span<const T> values, int source, const Row& row) {
    const double base = grid_.placement.origin.z();
    const double shrink = 1 / grid_.placement.scale;
    const T* heights = &values[first(source)];
    for (std::size_t k = 0; k < row.w.size(); ++k) {
      const double height = (heights[k * grid_.step] - base) * shrink;
      row.w[k] = std::abs(height) < kWidestRange ? static_cast<float>(height) : kNothing;
    }
  }

  template <class T>
  void read(const PointLayout& layout, std::span<const T> values, int source, const Row& row) {
    const Matrix<3> to_working = grid_.placement.rotation.transpose() / grid_.placement.scale;
    const Vector3 origin = grid_.placement.origin;
    const Eigen::Matrix<T, 3, 1> no_return = to_vector(layout.viewpoint.origin).template cast<T>();
    const T* xyz = &values[3 * first(source)];
    for (std::size_t k = 0; k < row.w.size(); ++k, xyz += 3 * static_cast<std::size_t>(grid_.step)) {
      const Eigen::Map<const Eigen::Matrix<T, 3, 1>> stored(xyz);
      const Vector3 point = to_working * (stored.template cast<double>() - origin);
      const bool returned = point.squaredNorm() < square<double>(kWidestRange) && !(grid_.central && stored == no_return);
      row.x[k] = returned ? static_cast<float>(point.x()) : 0;
      row.y[k] = returned ? static_cast<float>(point.y()) : 0;
      (grid_.central ? row.z : row.w)[k] = returned ? static_cast<float>(point.z()) : kNothing;
    }
    if (grid_.central) points_to_rays(row.x.data(), row.y.data(), row.z.data(), row.w);
  }

  const Image& image_;
  const Grid& grid_;
  bool known_;
};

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

void read_bands(const Image& image, std::span<const std::uint8_t> mask, const std::optional<Axes>& axes, bool rays_known,
                int begin, int end, Grid& grid) {
  const std::size_t width = grid.lattice().columns * kCellSide + Band::kOverrun;
  thread_local std::vector<float> scratch;
  scratch.assign(width * kCellSide * 4, 0);
  const auto line = [&](int field, int k) { return std::span(scratch).subspan((field * kCellSide + k) * width, width); };
  Band band = {};
  for (int k = 0; k < kCellSide; ++k) {
    band.x[k] = line(0, axes ? 0 : k).data();
    band.y[k] = line(1, k).data();
    band.z[k] = grid.z_is_one ? nullptr : line(2, k).data();
    band.w[k] = line(3, k).data();
    std::ranges::fill(line(3, k).subspan(grid.columns), kNothing);
  }
  for (int k = 0; axes && k < grid.columns; ++k) scratch[k] = axes->at(0, grid.source(k));

  RowReader reader(image, grid, rays_known);
  for (int cell_row = begin; cell_row < end; ++cell_row) {
    for (int k = 0; k < kCellSide; ++k) {
      const int row = cell_row * kCellSide + k;
      const Row to = {line(0, k), line(1, k), line(2, k), line(3, k).first(grid.columns)};
      if (row >= grid.rows) {
        std::ranges::fill(to.w, kNothing);
        continue;
      }
      reader.read(row, to);
      if (axes) std::ranges::fill(to.y, axes->at(1, grid.source(row)));
      if (mask.empty()) continue;
      const std::uint8_t* kept = &mask[static_cast<std::size_t>(grid.source(row)) * image.columns()];
      for (int column = 0; column < grid.columns; ++column) {
        to.w[column] = kept[grid.source(column)] != 0 ? to.w[column] : kNothing;
      }
    }
    const int first = grid.lattice().at(cell_row, 0);
    const auto tiles = [&](std::vector<Tile>& field) { return std::span(field).subspan(first, grid.lattice().columns); };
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
  const std::array pitch = {median_of(gaps[0], std::identity()).value_or(0), median_of(gaps[1], std::identity()).value_or(0)};
  grid.pitch = std::max(pitch[0], pitch[1]);
  for (const int axis : {0, 1}) {
    const int length = axis == 0 ? grid.columns : grid.rows;
    const auto at = [&](int line, int k) { return axis == 0 ? grid.piece_at(line, k) : grid.piece_at(k, line); };
    std::vector<double> seam;
    for (int line = 0; !grid.z_is_one && line < (axis == 0 ? grid.rows : grid.columns); ++line) {
      if (const auto gap = ray_gap(grid, at(line, 0), at(line, length - 1))) seam.push_back(*gap);
    }
    grid.wraps[axis] = length > 4 * kCellSide && !seam.empty() && quantile<double>(seam, 0.5) < kWidestSeam * pitch[axis];
  }
}

}  // namespace

void Grid::sample(const Image& image, std::span<const std::uint8_t> mask, int sample_step, int threads) {
  const int first = std::min(sample_step / 2, std::max(0, std::min(image.rows(), image.columns()) - 1));
  const int sample_rows = (image.rows() - first + sample_step - 1) / sample_step;
  const int sample_columns = (image.columns() - first + sample_step - 1) / sample_step;
  if (sample_rows != rows || sample_columns != columns || sample_step != step || w.empty()) {
    lens.reset();
    cells.resize({cells_for(sample_rows), cells_for(sample_columns)});
    Tile empty = {};
    empty.values.fill(kNothing);
    w.assign(lattice().size(), empty);
    valid.assign(lattice().size(), 0);
  }
  step = sample_step;
  offset = first;
  rows = sample_rows;
  columns = sample_columns;

  const auto* depth = std::get_if<DepthLayout>(&image.layout());
  placement = place(image, scout(image, mask));
  central = !image.viewpoint().direction;
  z_is_one = depth != nullptr || !central;
  const bool single = std::holds_alternative<std::span<const float>>(image.values());
  const double epsilon = single ? std::numeric_limits<float>::epsilon() : std::numeric_limits<double>::epsilon();
  const bool is_map = std::holds_alternative<HeightLayout>(image.layout());
  rounding = epsilon * (is_map ? std::abs(placement.origin.z()) : placement.origin.norm()) / placement.scale;
  const bool counts = std::holds_alternative<std::span<const std::uint16_t>>(image.values());
  quantum = counts ? (depth != nullptr ? depth->scale : 1) / placement.scale : 0;

  const std::optional<Axes> axes = axes_of(image, placement);
  separable = axes.has_value();
  const bool rays_known = depth != nullptr && lens == depth->camera;
  lens.reset();
  if (axes) {
    lay_axes(*axes, *this);
  } else {
    x.resize(w.size());
    y.resize(w.size());
  }
  z.resize(z_is_one ? 0 : w.size());
  const int bands_per_task = std::max(1, kCellsPerTask / std::max(1, lattice().columns));
  parallel_chunks(threads, lattice().rows, bands_per_task,
                  [&](int begin, int end) { read_bands(image, mask, axes, rays_known, begin, end, *this); });
  if (depth != nullptr && !axes) lens = depth->camera;
  survey_rays(*this);
}

std::array<int, 4> Grid::wrapped_neighbours(int cell) const {
  const Lattice& shape = lattice();
  const int row = shape.row(cell);
  const int column = shape.column(cell);
  const auto round = [&](int axis, int k, int size) { return !wraps[axis] ? k : (k < 0 ? size - 1 : (k == size ? 0 : k)); };
  return {shape.at(row, round(0, column - 1, shape.columns)), shape.at(row, round(0, column + 1, shape.columns)),
          shape.at(round(1, row - 1, shape.rows), column), shape.at(round(1, row + 1, shape.rows), column)};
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
