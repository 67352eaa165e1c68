#include "sources/image/labels/painting.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/pages.hpp"
#include "base/threads.hpp"
#include "sources/image/labels/infill.hpp"
#include "sources/image/labels/pixel_rms.hpp"

namespace rangeseg {
namespace {

/// Rows are filled in this many tasks, each with its own list of runs.
constexpr int kTasks = 8;
/// In a pair of rows.
constexpr std::size_t kUsualRuns = 64;

/// The labels of every `step`-th row and column.
struct Canvas {
  /// Takes over the memory of `storage`, whose values mean nothing.
  Canvas(const Image& image, int spacing, std::vector<std::int32_t> storage)
      : step(spacing),
        rows((image.rows() + step - 1) / step),
        columns((image.columns() + step - 1) / step),
        labels(std::move(storage)) {
    make_room(labels, static_cast<std::size_t>(rows) * columns + LabelledRow::kOverrun);
  }

  [[nodiscard]] std::int32_t* row(int k) { return &labels[static_cast<std::size_t>(k) * columns]; }

  int step;
  int rows;
  int columns;
  std::vector<std::int32_t> labels;
};

void paint_member(const Lattice& lattice, const CellResidual& member, std::int32_t label, Canvas& canvas) {
  const int top = lattice.row(member.cell) * kCellSide;
  const int left = lattice.column(member.cell) * kCellSide;
  if (member.mask == kWholeCell) {
    for (int row = 0; row < kCellSide; ++row) std::fill_n(canvas.row(top + row) + left, kCellSide, label);
    return;
  }
  for (unsigned pixels = member.mask; pixels != 0; pixels &= pixels - 1) {
    const int pixel = std::countr_zero(pixels);
    canvas.row(top + pixel / kCellSide)[left + pixel % kCellSide] = label;
  }
}

Leeway leeway_for(const Grid& grid, const ImageNoise& noise, int step) {
  constexpr double kDeviations = 6;
  constexpr double kSteepest = 2;  // The tangent of 63 degrees. A steeper face ends at its last sample.
  const double limit = kDeviations * std::sqrt(noise.law.level * noise.law.usual_incidence * noise.errors.total());
  // The law's power of w, as a mix of the powers 0 and 2.
  const double growing = std::clamp(noise.law.power / 4, 0.0, 1.0);
  const double rise = kSteepest * grid.pitch * step / grid.step;
  const auto single = [](double x) { return static_cast<float>(x); };
  return {single(limit * (1 - growing)), single(limit * growing), single(grid.central ? 0 : rise),
          single(grid.central ? rise : 0)};
}

/// What one task finds in its rows of the full-size labels.
struct Strip {
  std::vector<LabelRun> runs;
  PixelSquares squares;
};

/// Fills the rows of `fine` that follow rows `begin` to `end` of `coarse`, which has half as many each way.
void fill_rows(const Reader& reader, const Leeway& leeway, Canvas& coarse, int begin, int end, Canvas& fine,
               Strip& strip) {
  const auto width = static_cast<std::size_t>(fine.columns);
  const std::size_t room = width + LabelledRow::kOverrun;
  std::vector<float> floats(6 * room, kNothing);
  std::vector<std::int32_t> integers(3 * room);
  const auto line = [&](auto& buffer, std::size_t k) { return std::span(buffer).subspan(k * room, width); };
  std::span<float> above_w = line(floats, 0), middle_w = line(floats, 1), below_w = line(floats, 2);
  std::span<std::int32_t> above = line(integers, 0), middle = line(integers, 1), below = line(integers, 2);
  const auto with_rays = [&](std::span<float> w) { return Row{line(floats, 3), line(floats, 4), line(floats, 5), w}; };
  const auto read = [&](int row, std::span<float> w) { reader.read(row * fine.step, fine.step, with_rays(w)); };
  // It must be the row that was read last.
  const auto keep = [&](std::span<const std::int32_t> labels, std::span<float> w, int row) {
    std::ranges::copy(labels, fine.row(row));
    if (fine.step > 1) return;
    const std::size_t before = strip.runs.size();
    find_runs(labels, row * width, strip.runs);
    strip.squares.add(row, with_rays(w), std::span(strip.runs).subspan(before));
  };
  const auto advance = [&](int row) {
    std::swap(above, below);
    std::swap(above_w, below_w);
    if (row == coarse.rows) return std::fill(below_w.begin(), below_w.end(), kNothing);
    read(2 * row, below_w);
    fill_across({coarse.row(row), below_w.data()}, leeway, below);
    if (row < end) keep(below, below_w, 2 * row);
  };
  if (fine.step == 1) strip.runs.reserve(kUsualRuns * (end - begin));
  advance(begin);
  for (int row = begin; row < end && 2 * row + 1 < fine.rows; ++row) {
    advance(row + 1);
    read(2 * row + 1, middle_w);
    fill_between({above.data(), above_w.data()}, {below.data(), below_w.data()}, middle_w.data(), leeway, middle);
    keep(middle, middle_w, 2 * row + 1);
  }
}

/// Counts each face's pixels, and numbers the faces again by size.
void rank_by_runs(std::span<const Strip> strips, std::vector<Painted>& painted, std::vector<std::int32_t>& labels) {
  for (const Strip& strip : strips) {
    for (Painted& face : painted) face.squares += strip.squares.sum(face.face);
    for (const LabelRun& run : strip.runs) {
      if (run.label > 0) painted[run.label - 1].pixels += run.length;
    }
  }
  std::ranges::stable_sort(painted, std::greater(), &Painted::pixels);
  std::vector<std::int32_t> numbers(painted.size() + 1, 0);
  for (int label = 1; label <= std::ssize(painted); ++label) numbers[painted[label - 1].face + 1] = label;
  for (const Strip& strip : strips) {
    for (const LabelRun& run : strip.runs) {
      if (numbers[run.label] != run.label) std::fill_n(&labels[run.start], run.length, numbers[run.label]);
    }
  }
}

}  // namespace

std::vector<Painted> paint(const Reader& reader, const Grid& grid, const ImageNoise& noise,
                           std::span<const std::span<const CellResidual>> faces, std::span<const Model> models,
                           int threads, std::vector<std::int32_t>& labels) {
  const auto canvas_at = [&](int step) {
    return Canvas(reader.image(), step, step == 1 ? std::move(labels) : std::vector<std::int32_t>());
  };
  std::vector<Painted> painted(faces.size());
  for (std::size_t face = 0; face < faces.size(); ++face) {
    painted[face].face = face;
    // Sparse samples are counted once the pixels between them are filled in.
    if (grid.step == 1) painted[face].pixels = pixels_of(faces[face]);
  }
  std::ranges::stable_sort(painted, std::greater(), &Painted::pixels);
  if (grid.step == 1) labels.clear();
  Canvas canvas = canvas_at(grid.step);
  parallel_for(threads, static_cast<int>(painted.size()), [&](int k) {
    for (const CellResidual& member : faces[painted[k].face]) paint_member(grid.lattice(), member, k + 1, canvas);
  });

  std::vector<Strip> strips(kTasks, {{}, PixelSquares(reader.image(), grid, models)});
  while (canvas.step > 1) {
    Canvas finer = canvas_at(canvas.step / 2);
    const Leeway leeway = leeway_for(grid, noise, finer.step);
    const int chunk = (canvas.rows + kTasks - 1) / kTasks;
    parallel_chunks(threads, canvas.rows, chunk, [&](int begin, int end) {
      fill_rows(reader, leeway, canvas, begin, end, finer, strips[begin / chunk]);
    });
    canvas = std::move(finer);
  }
  labels = std::move(canvas.labels);
  labels.resize(reader.image().size());
  if (grid.step > 1) rank_by_runs(strips, painted, labels);
  return painted;
}

}  // namespace rangeseg
