#include "measure/image/scanning.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/numbers.hpp"
#include "rangeseg/interrupt.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "measure/image/scanning.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "measure/image/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

constexpr int kMargin = FaceMap::kMargin;

/// For each row of a face's box: the columns that the face spans within `reach` rows of it.
std::vector<Run> stretches_of(std::span<const Run> runs, int reach) {
  const int top = runs.front().row;
  const int rows = runs.back().row - top + 1;
  std::vector<Run> own(rows, {0, std::numeric_limits<int>::max(), 0});
  for (const Run& run : runs) own[run.row - top] = {run.row, std::min(own[run.row - top].begin, run.begin), run.end};
  std::vector<Run> stretches = own;
  for (int row = 0; row < rows; ++row) {
    Run& stretch = stretches[row];
    for (int other = std::max(row - reach, 0); other < std::min(row + reach + 1, rows); ++other)
      stretch = {top + row, std::min(stretch.begin, own[other].begin), std::max(stretch.end, own[other].end)};
  }
  return stretches;
}

/// Writes some samples of a map from a buffer's heights. Its spare values become the heights of the face's own pixels,
/// and NaN for the others.
HWY_INLINE void chart(PointBuffer& buffer, Pixel first, int count, const std::int32_t* labels, int label, double level,
                      FaceMap& map, Reals& low, Reals& high) {
  const hn::Rebind<std::int32_t, Doubles> integers;
  const hn::Rebind<float, Doubles> floats;
  const hn::Rebind<std::uint8_t, Doubles> bytes;
  const double* from = buffer.heights() + first.column;
  double* own = buffer.spare() + first.column;
  float* heights = &at(map.heights, first);
  std::uint8_t* roles = &at(map.roles, first);
  for (int k = 0; k < count; k += kReals) {
    const bool is_whole = k + kReals <= count;
    const Reals owner = hn::PromoteTo(
        Doubles(), is_whole ? hn::LoadU(integers, labels + k) : hn::LoadN(integers, labels + k, count - k));
    const Reals measured =
        is_whole ? load(from + k) : hn::IfThenElse(hn::FirstN(Doubles(), count - k), load(from + k), real(kNaN));
    const auto is_finite = hn::Abs(measured) < real(std::numeric_limits<float>::max());
    const auto is_own = hn::And(is_finite, owner == real(label));
    const auto is_level = hn::And(owner == real(0), hn::Abs(measured) <= real(level));
    const Reals role = hn::IfThenElse(is_own, real(FaceMap::kOwn), hn::IfThenElseZero(is_level, real(FaceMap::kLevel)));
    hn::StoreU(hn::DemoteTo(floats, hn::IfThenElse(is_finite, measured, real(kNaN))), floats, heights + k);
    hn::StoreU(hn::DemoteTo(bytes, hn::ConvertInRangeTo(integers, hn::DemoteTo(floats, role))), bytes, roles + k);
    hn::StoreU(hn::IfThenElse(is_own, measured, real(kNaN)), Doubles(), own + k);
    low = hn::Min(low, hn::IfThenElse(is_own, measured, low));
    high = hn::Max(high, hn::IfThenElse(is_own, measured, high));
  }
  own[-1] = own[count] = kNaN;
}

/// The area of a run's pixels on their shape. Its sign is that of the grid's handedness: noise cancels in such a sum,
/// as it would not in a sum of sizes. `above` and `below` are null past the face's first and last rows.
HWY_INLINE Reals signed_area(PointBuffer* above, PointBuffer& here, PointBuffer* below, int begin, int end,
                             const Plane* plane) {
  const Columns points = here.points();
  const Vectors normal = vectors(plane == nullptr ? Vector3::Zero() : to_vector(plane->normal));
  Reals area = real(0);
  for (int k = begin; k < end; k += kReals) {
    const Vectors middle = load(points, k);
    Reals weight = real(1);
    // A side of the footprint: a central difference where both neighbours belong to the face.
    const auto side = [&](PointBuffer* before, int from, PointBuffer* after, int to) HWY_ATTR {
      const auto lacks = [&](PointBuffer* row, int column)
                             HWY_ATTR { return hn::IsNaN(row == nullptr ? real(kNaN) : load(row->spare() + column)); };
      const auto point = [&](PointBuffer* row, int column, auto is_missing) HWY_ATTR {
        const Vectors other = load((row == nullptr ? here : *row).points(), column);
        return Vectors{hn::IfThenElse(is_missing, middle.x, other.x), hn::IfThenElse(is_missing, middle.y, other.y),
                       hn::IfThenElse(is_missing, middle.z, other.z)};
      };
      const auto lacks_before = lacks(before, from);
      const auto lacks_after = lacks(after, to);
      weight = hn::IfThenElse(hn::Or(lacks_before, lacks_after), weight, weight * real(0.5));
      return point(after, to, lacks_after) - point(before, from, lacks_before);
    };
    const Vectors along = side(&here, k - 1, &here, k + 1);
    const Vectors down = side(above, k, below, k);
    const Reals footprint = weight * dot(cross(along, down), plane == nullptr ? load(here.normals(), k) : normal);
    area +=
        hn::IfThenElseZero(hn::AndNot(hn::IsNaN(load(here.spare() + k)), hn::FirstN(Doubles(), end - k)), footprint);
  }
  return area;
}

void scan_rows(const LabelledImage& scene, int label, FaceScan& scan) {
  constexpr int kRowsBetweenPolls = 256;
  const std::span<const Run> runs = scene.runs(label);
  const HeightGauge& gauge = scene.gauge(label);
  const Pixel corner = scan.map.corner;
  // Only the stretch of each row that the face spans is read, so a slanted strip does not cost its whole box.
  const std::vector<Run> stretches = stretches_of(runs, kMargin);
  const auto width = static_cast<std::size_t>(scan.map.roles.cols());
  std::array<PointBuffer, 3> buffers = {PointBuffer(width), PointBuffer(width), PointBuffer(width)};
  const auto buffer_of = [&](int row) {
    return row < runs.front().row || row > runs.back().row ? nullptr : &buffers[row % 3];
  };
  Reals low = real(scan.residuals.low);
  Reals high = real(scan.residuals.high);
  Reals area = real(0);
  auto run = runs.begin();
  for (int row = runs.front().row; row <= runs.back().row + 1; ++row) {
    if (row % kRowsBetweenPolls == 0) InterruptScope::check();
    PointBuffer* buffer = buffer_of(row);
    if (const Run* stretch = buffer == nullptr ? nullptr : &stretches[row - runs.front().row];
        stretch != nullptr && stretch->begin < stretch->end) {
      const Pixel first = {row - corner.row, stretch->begin - corner.column};
      const int count = stretch->end - stretch->begin;
      scene.reader().read(row, stretch->begin, count, buffer->points().from(first.column));
      gauge.measure(*buffer, first.column, count);
      chart(*buffer, first, count, &scene.labels()[scene.index({row, stretch->begin})], label,
            kOffFace * scene.surface(label).rms, scan.map, low, high);
    }
    for (; run != runs.end() && run->row == row - 1; ++run) {
      area += signed_area(buffer_of(row - 2), buffers[run->row % 3], buffer, run->begin - corner.column,
                          run->end - corner.column, std::get_if<Plane>(&gauge.shape));
    }
  }
  scan.residuals = {hn::ReduceMin(Doubles(), low), hn::ReduceMax(Doubles(), high)};
  scan.area = std::abs(hn::ReduceSum(Doubles(), area));
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {

HWY_EXPORT(scan_rows);

FaceScan scan_face(const LabelledImage& scene, int label) {
  constexpr int kMargin = FaceMap::kMargin;
  const Eigen::AlignedBox2i box = box_of(scene.runs(label));
  FaceScan scan = {FaceMap({box.min().x() - kMargin, box.min().y() - kMargin}, box.sizes().x() + 1 + 2 * kMargin,
                           box.sizes().y() + 1 + 2 * kMargin)};
  HWY_DYNAMIC_DISPATCH(scan_rows)(scene, label, scan);
  scan.map.pitch = std::sqrt(scan.area / static_cast<double>(pixel_count(scene.runs(label))));
  return scan;
}

}  // namespace rangeseg
#endif
