#include "curvature/grid.hpp"

#include <cmath>
#include <limits>
#include <stdexcept>

#include "base/threads.hpp"
#include "rangeseg/sampler.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "curvature/grid.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr float kSteepest = 8;      // depth per pitch: 83 degrees
constexpr float kLeastJump = 0.5F;  // in pitches, and in steps of the slope round it

/// Joins neighbours unless the step between them is too steep, or stands out from the steps on both sides.
void link_row(LinkedGrid& grid, int row) {
  const hn::CappedTag<float, LinkedGrid::kLanes> d;
  const hn::RebindToSigned<decltype(d)> integers;
  const hn::Rebind<std::uint8_t, decltype(d)> bytes;
  for (int column = 0; column < grid.columns; column += static_cast<int>(hn::Lanes(d))) {
    const float* depth = &grid.depth[grid.index(row, column)];
    const auto zoom = hn::MulAdd(hn::LoadU(d, depth), hn::Set(d, grid.per_range), hn::Set(d, 1));
    auto slack = hn::Set(d, static_cast<float>(grid.gauge.jitter / grid.unit));
    for (int k = 0; k < grid.gauge.noise_power; ++k) slack = slack * zoom;
    auto links = hn::Zero(integers);
    for (const int axis : {0, 1}) {
      const std::ptrdiff_t next = axis == 0 ? 1 : grid.stride;
      const auto pitch = zoom * hn::Set(d, static_cast<float>(grid.gauge.pitch[axis] / grid.unit));
      const auto step = hn::LoadU(d, depth + next) - hn::LoadU(d, depth);
      // Two pixels away, so that a mixed pixel cannot hide a jump by halving it.
      const auto before = hn::LoadU(d, depth - next) - hn::LoadU(d, depth - 2 * next);
      const auto after = hn::LoadU(d, depth + 3 * next) - hn::LoadU(d, depth + 2 * next);
      const auto earlier = hn::IfThenElse(hn::IsNaN(before), after, before);
      const auto later = hn::IfThenElse(hn::IsNaN(after), before, after);
      const auto least = hn::MulAdd(pitch + hn::Min(hn::Abs(earlier), hn::Abs(later)), hn::Set(d, kLeastJump), slack);
      const auto jump = (step - earlier) * (step - later) > least * least;
      const auto gentle = hn::Abs(step) < hn::MulAdd(pitch, hn::Set(d, kSteepest), slack);
      const auto bit = hn::Set(integers, axis == 0 ? CurvatureSampler::kRight : CurvatureSampler::kDown);
      links = hn::Or(links, hn::IfThenElseZero(hn::RebindMask(integers, hn::AndNot(jump, gentle)), bit));
    }
    hn::StoreU(hn::DemoteTo(bytes, links), bytes, &grid.links[grid.index(row, column)]);
  }
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {
namespace {

HWY_EXPORT(link_row);

constexpr int kRowsPerTask = 32;
constexpr double kFarthest = 1e8;  // in pitches; beyond it floats resolve nothing, and their areas overflow

void load_rows(LinkedGrid& grid, const Image& image, std::span<const std::uint8_t> mask, int begin, int end) {
  const Viewpoint view = image.viewpoint();
  const Vec3 center = grid.gauge.center;
  const double per_unit = 1 / grid.unit, median_range = grid.gauge.range, farthest = kFarthest * grid.unit;
  const auto dot = [](const Vec3& a, const Vec3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; };
  const auto minus = [](const Vec3& a, const Vec3& b) { return Vec3{a[0] - b[0], a[1] - b[1], a[2] - b[2]}; };
  std::vector<Vec3> points(grid.columns);
  for (int row = begin; row < end; ++row) {
    image.row_points(row, points);
    for (int column = 0; column < grid.columns; ++column) {
      if (!mask.empty() && mask[static_cast<std::size_t>(row) * grid.columns + column] == 0) continue;
      const Vec3 local = minus(points[column], center), reach = minus(points[column], view.origin);
      const double depth = view.direction ? dot(local, *view.direction) : std::sqrt(dot(reach, reach)) - median_range;
      if (!(dot(local, local) < farthest * farthest)) continue;
      const std::ptrdiff_t i = grid.index(row, column);
      for (int k = 0; k < 3; ++k) grid.xyz[k][i] = static_cast<float>(local[k] * per_unit);
      grid.depth[i] = static_cast<float>(depth * per_unit);
    }
  }
}

/// Fills each missing pixel that has three or four neighbours. A gap one pixel wide has two, and stays a hole.
void fill_dropouts(LinkedGrid& grid) {
  const auto has = [&](std::ptrdiff_t i) { return std::isnan(grid.depth[i]) ? 0 : 1; };
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      const std::ptrdiff_t i = grid.index(row, column);
      if (has(i) == 0 && has(i - 1) + has(i + 1) + has(i - grid.stride) + has(i + grid.stride) >= 3) {
        grid.filled.push_back({row, column});
      }
    }
  }
  for (const auto& [row, column] : grid.filled) {
    const std::ptrdiff_t i = grid.index(row, column);
    const auto gap = [&](std::ptrdiff_t next) { return std::abs(grid.depth[i + next] - grid.depth[i - next]); };
    const std::ptrdiff_t next = std::isnan(gap(1)) || gap(grid.stride) < gap(1) ? grid.stride : 1;
    for (auto& plane : grid.xyz) plane[i] = (plane[i - next] + plane[i + next]) / 2;
    grid.depth[i] = (grid.depth[i - next] + grid.depth[i + next]) / 2;
  }
}

}  // namespace

LinkedGrid::LinkedGrid(const Image& image, std::span<const std::uint8_t> mask, int threads)
    : rows(image.rows()), columns(image.columns()), stride(columns + 2 * kMarginColumns) {
  if (!mask.empty() && mask.size() != image.size()) throw std::invalid_argument("mask needs one value a pixel.");
  gauge = rangeseg::gauge(image, mask);
  const auto size = static_cast<std::size_t>(stride) * (rows + 2 * kMarginRows);
  for (auto& plane : xyz) plane.assign(size, std::numeric_limits<float>::quiet_NaN());
  depth = xyz[0];
  links.resize(size);
  if (gauge.mean_pitch() == 0) return;

  unit = gauge.mean_pitch();
  per_range = gauge.range > 0 ? static_cast<float>(unit / gauge.range) : 0;
  const Viewpoint view = image.viewpoint();
  for (int k = 0; k < 3; ++k) {
    axis[k] =
        static_cast<float>(view.direction ? (*view.direction)[k] : (gauge.center[k] - view.origin[k]) / gauge.range);
  }
  parallel_chunks(threads, rows, kRowsPerTask, [&](int begin, int end) { load_rows(*this, image, mask, begin, end); });
  fill_dropouts(*this);
  parallel_chunks(threads, rows, kRowsPerTask, [&](int begin, int end) {
    for (int row = begin; row < end; ++row) HWY_DYNAMIC_DISPATCH(link_row)(*this, row);
  });
}

}  // namespace rangeseg
#endif
