#include "sources/image/labels/pixel_rms.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/threads.hpp"
#include "sources/image/kernels/distances.hpp"
#include "sources/image/labels/infill.hpp"

namespace rangeseg {
namespace {

/// Rows are summed in this many tasks, whatever the number of threads.
constexpr int kTasks = 8;

/// The ray of a pixel of a depth image or height map, from those of the four samples round it. A lens bends rays far
/// too slowly to show between samples.
Vector3 ray_between(const Grid& grid, int row, int column) {
  const int top = std::min(row / grid.step, grid.rows - 2);
  const int left = std::min(column / grid.step, grid.columns - 2);
  const auto at = [&](int down, int across) {
    const Piece piece = grid.piece_at(top + down, left + across);
    return grid.ray(piece.cell, std::countr_zero(piece.mask));
  };
  const double v = static_cast<double>(row) / grid.step - top;
  const double u = static_cast<double>(column) / grid.step - left;
  return (1 - v) * ((1 - u) * at(0, 0) + u * at(0, 1)) + v * ((1 - u) * at(1, 0) + u * at(1, 1));
}

/// `is_first` says that `to` holds no earlier row's rays.
void lay_rays(const Grid& grid, int row, bool is_first, const Row& to) {
  if (grid.separable) std::ranges::fill(to.y, static_cast<float>(ray_between(grid, row, 0).y()));
  if (grid.separable && !is_first) return;
  for (int column = 0; column < std::ssize(to.w); ++column) {
    const Eigen::Vector3f ray = ray_between(grid, row, column).cast<float>();
    to.x[column] = ray.x();
    to.y[column] = ray.y();
  }
}

struct Sum {
  double squares = 0;
  double pixels = 0;
};

}  // namespace

std::vector<double> pixel_rms(const Reader& reader, const Grid& grid, std::span<const Model> models,
                              std::span<const std::int32_t> labels, int threads) {
  std::vector<Probe> probes;
  probes.reserve(models.size());
  for (const Model& model : models) probes.emplace_back(model, grid);
  const Image& image = reader.image();
  const auto width = static_cast<std::size_t>(image.columns());
  const int chunk = (image.rows() + kTasks - 1) / kTasks;
  std::vector<Sum> sums(kTasks * models.size());
  parallel_chunks(threads, image.rows(), chunk, [&](int begin, int end) {
    const std::size_t room = width + LabelledRow::kOverrun;
    std::vector<float> floats(4 * room);
    std::vector<std::int32_t> last(room);
    const auto line = [&](std::size_t k) { return std::span(floats).subspan(k * room, width); };
    const Row values = {line(0), line(1), line(2), line(3)};
    std::vector<Run> runs;
    for (int row = begin; row < end; ++row) {
      std::span<const std::int32_t> own = labels.subspan(row * width, width);
      // Runs are looked for past the end of a row.
      if (row * width + room > labels.size()) own = std::span(last.data(), std::ranges::copy(own, last.data()).out);
      runs.clear();
      find_runs(own, 0, runs);
      reader.read(row, 1, values);
      if (!std::holds_alternative<PointLayout>(image.layout())) lay_rays(grid, row, row == begin, values);
      for (const Run& run : runs) {
        if (run.label == 0) continue;
        Sum& sum = sums[begin / chunk * models.size() + run.label - 1];
        sum.squares += squared_distances(grid, probes[run.label - 1], values, run.start, run.length);
        sum.pixels += run.length;
      }
    }
  });
  std::vector<double> result(models.size());
  for (std::size_t k = 0; k < models.size(); ++k) {
    Sum total;
    for (std::size_t at = k; at < sums.size(); at += models.size())
      total = {total.squares + sums[at].squares, total.pixels + sums[at].pixels};
    result[k] = std::sqrt(total.squares / total.pixels);
  }
  return result;
}

}  // namespace rangeseg
