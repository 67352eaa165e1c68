#include "segment/painting.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "base/threads.hpp"
#include "segment/infill.hpp"

namespace rangeseg {
namespace {

constexpr float kNothing = std::numeric_limits<float>::quiet_NaN();
/// Rows are filled in this many tasks, each with its own counts.
constexpr int kTasks = 8;

/// The labels of every `step`-th row and column.
struct Canvas {
  Canvas(const Image& image, int spacing)
      : step(spacing), rows((image.rows() + step - 1) / step), columns((image.columns() + step - 1) / step) {
    labels.reserve(static_cast<std::size_t>(rows) * columns + LabelledRow::kOverrun);
    labels.resize(labels.capacity());
  }

  [[nodiscard]] std::int32_t* row(int k) { return &labels[static_cast<std::size_t>(k) * columns]; }

  int step;
  int rows;
  int columns;
  std::vector<std::int32_t> labels;
};

void paint_member(const Lattice& lattice, const Member& member, std::int32_t label, Canvas& canvas) {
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

Leeway leeway_for(const Grid& grid, const Noise& noise, int step) {
  constexpr double kDeviations = 6;
  constexpr double kSteepest = 6;  // The tangent of 80 degrees.
  const double limit = kDeviations * std::sqrt(noise.law.level * (noise.spectrum.within + noise.spectrum.between));
  // The law's power of w, as a mix of the powers 0 and 2.
  const double growing = std::clamp(noise.law.power / 4, 0.0, 1.0);
  const double rise = kSteepest * grid.pitch * step / grid.step;
  const auto single = [](double x) { return static_cast<float>(x); };
  return {single(limit * (1 - growing)), single(limit * growing), single(grid.central ? 0 : rise), single(grid.central ? rise : 0)};
}

/// Fills the rows of `fine` that follow rows `begin` to `end` of `coarse`, which has half as many each way.
void fill_rows(const Reader& reader, const Leeway& leeway, Canvas& coarse, int begin, int end, Canvas& fine,
               std::span<std::size_t> counts) {
  const auto width = static_cast<std::size_t>(fine.columns);
  const std::size_t room = width + LabelledRow::kOverrun;
  std::vector<float> floats(6 * room, kNothing);
  std::vector<std::int32_t> integers(3 * room);
  const auto line = [&](auto& buffer, std::size_t k) { return std::span(buffer).subspan(k * room, width); };
  std::span<float> above_w = line(floats, 0), middle_w = line(floats, 1), below_w = line(floats, 2);
  std::span<std::int32_t> above = line(integers, 0), middle = line(integers, 1), below = line(integers, 2);
  const auto read = [&](int row, std::span<float> w) {
    reader.read(row * fine.step, fine.step, {line(floats, 3), line(floats, 4), line(floats, 5), w});
  };
  const auto advance = [&](int row) {
    std::swap(above, below);
    std::swap(above_w, below_w);
    if (row == coarse.rows) return std::fill(below_w.begin(), below_w.end(), kNothing);
    read(2 * row, below_w);
    fill_across({coarse.row(row), below_w.data()}, leeway, below);
  };
  const auto keep = [&](std::span<const std::int32_t> labels, int row) {
    std::ranges::copy(labels, fine.row(row));
    if (fine.step == 1) count_labels(labels, counts);
  };
  advance(begin);
  for (int row = begin; row < end; ++row) {
    advance(row + 1);
    keep(above, 2 * row);
    if (2 * row + 1 == fine.rows) break;
    read(2 * row + 1, middle_w);
    fill_between({above.data(), above_w.data()}, {below.data(), below_w.data()}, middle_w.data(), leeway, middle);
    keep(middle, 2 * row + 1);
  }
}

}  // namespace

Painting paint(const Reader& reader, const Grid& grid, const Noise& noise, std::span<const std::span<const Member>> faces,
               int threads) {
  const std::size_t labels = faces.size() + 1;
  std::vector<std::size_t> counts(labels * kTasks);
  Canvas canvas(reader.image(), grid.step);
  for (std::size_t label = 1; label < labels; ++label) {
    for (const Member& member : faces[label - 1]) {
      paint_member(grid.lattice(), member, static_cast<std::int32_t>(label), canvas);
      if (grid.step == 1) counts[label] += count(member.mask);
    }
  }
  while (canvas.step > 1) {
    Canvas finer(reader.image(), canvas.step / 2);
    const Leeway leeway = leeway_for(grid, noise, finer.step);
    const int chunk = (canvas.rows + kTasks - 1) / kTasks;
    parallel_chunks(threads, canvas.rows, chunk, [&](int begin, int end) {
      fill_rows(reader, leeway, canvas, begin, end, finer, std::span(counts).subspan(begin / chunk * labels, labels));
    });
    canvas = std::move(finer);
  }
  for (std::size_t k = labels; k < counts.size(); ++k) counts[k % labels] += counts[k];
  counts.resize(labels);
  canvas.labels.resize(reader.image().size());
  return {std::move(canvas.labels), std::move(counts)};
}

}  // namespace rangeseg
