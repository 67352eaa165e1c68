#include "measure/loose/loose_map.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/kd_tree.hpp"
#include "base/numbers.hpp"
#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "measure/form/form.hpp"
#include "measure/loose/chart.hpp"
#include "rangeseg/interrupt.hpp"

namespace rangeseg {
namespace {

/// Fewer points cannot tell form from noise, nor clutter from a face.
constexpr std::size_t kFewestPoints = 100;

/// Whether an outlier is part of a sheet that takes the face's place, as a dent does. Clutter forms no sheet, and
/// another surface lies over the face's own points. `step` is the most by which neighbours on a sheet differ.
bool displaces_face(const Raster<float>& outliers, const Raster<std::uint8_t>& roles, Pixel pixel, float step) {
  constexpr int kReach = FaceMap::kMargin - 1;
  constexpr float kAlike = 0.3F;  // of the height
  constexpr int kLine = 3;        // itself and its two neighbours along a scratch
  const float height = at(outliers, pixel);
  // The outliers of its height that have a sample to themselves, and those that share one with the face.
  const auto count = [&](int reach, float tolerance) {
    std::array<int, 2> counts = {};
    for (int row = pixel.row - reach; row <= pixel.row + reach; ++row) {
      for (int column = pixel.column - reach; column <= pixel.column + reach; ++column) {
        if (std::abs(outliers(row, column) - height) < tolerance) ++counts[roles(row, column) == FaceMap::kOwn ? 1 : 0];
      }
    }
    return counts;
  };
  if (count(1, std::min(step, kAlike * std::abs(height)))[0] < kLine) return false;
  const auto [alone, shared] = count(kReach, kAlike * std::abs(height));
  // Where points are scattered, a third of the samples have none of the face by chance.
  return alone >= 2 * shared + kLine;
}

}  // namespace

std::vector<Vector3> places_on_face(std::span<const LoosePoint> points) {
  // Clutter is as dense in a shell round the shape as on it, so there a ninth of the shell's points are inliers.
  constexpr double kShell = 9;
  constexpr std::size_t kNeighbours = 16;
  constexpr double kLeastShare = 0.4;
  // Beside the face, clutter has the face's points for neighbours, but is further from them than they from each other.
  constexpr std::size_t kReachRank = 4;
  constexpr double kFurther = 2;
  constexpr double kSparse = 2;  // times the usual area to a point
  constexpr int kChunk = 4096;

  double thickness = 0;
  std::vector<Vector3> places;
  for (const LoosePoint& point : points) {
    if (!point.is_inlier) continue;
    thickness = std::max(thickness, std::abs(point.height));
    places.push_back(point.place);
  }
  const std::size_t inliers = places.size();
  if (inliers < kFewestPoints) return places;
  for (const LoosePoint& point : points) {
    if (!point.is_inlier && std::abs(point.height) < kShell * thickness) places.push_back(point.place);
  }
  if (places.size() == inliers) return places;

  const KdTree tree(places);
  const auto is_inlier = [&](const Neighbour& n) { return n.index < inliers; };
  const auto is_among_inliers = [&](std::span<const Neighbour> found) {
    return static_cast<double>(std::ranges::count_if(found, is_inlier)) >
           kLeastShare * static_cast<double>(found.size());
  };
  // The squared distance to a near inlier; infinite among clutter.
  std::vector<double> reaches(inliers, kInfinity);
  parallel_chunks(0, static_cast<int>(places.size()), kChunk, [&](int begin, int end) {
    InterruptScope::check();
    for (const KdTree::Node& node : tree.nodes().subspan(begin, end - begin)) {
      if (node.index >= inliers) continue;
      const auto set = tree.nearest<kNeighbours>(node.point);
      if (!is_among_inliers(set.found())) continue;
      std::size_t rank = 0;
      for (const Neighbour& n : set.found()) {
        if (is_inlier(n) && rank++ == kReachRank) reaches[node.index] = n.squared_distance;
      }
    }
  });
  places.resize(inliers);
  const double usual = median_of(reaches, std::identity()).value_or(0);
  if (!std::isfinite(usual)) return places;

  std::vector<Vector3> kept;
  for (std::size_t i = 0; i < inliers; ++i) {
    if (!std::isfinite(reaches[i])) continue;
    // A sparse point gets a second look, with enough neighbours that clutter cannot pass by chance.
    if (reaches[i] > kSparse * usual) {
      const auto set = tree.nearest<4 * kNeighbours>(places[i]);
      std::vector<double> theirs;
      for (const Neighbour& n : set.found()) {
        if (is_inlier(n)) theirs.push_back(reaches[n.index]);
      }
      const auto typical = quantile<double>(theirs, 0.5);
      if (!is_among_inliers(set.found()) || !std::isfinite(typical) || reaches[i] > square(kFurther) * typical)
        continue;
    }
    kept.push_back(places[i]);
  }
  return kept;
}

std::optional<LooseMap> map_of(const Shape& shape, std::span<const LoosePoint> points,
                               std::span<const Vector3> places) {
  constexpr int kMargin = FaceMap::kMargin;
  if (places.size() < kFewestPoints) return std::nullopt;
  const Chart chart = chart_of(shape, places);
  std::vector<Vector2> flat(places.size());
  std::ranges::transform(places, flat.begin(), chart.flatten);
  const std::optional<Spread> spread = spread_of(flat);
  if (!spread) return std::nullopt;
  Eigen::AlignedBox2d box = spread->box;
  const double pitch = spread->pitch;
  // A face that goes all the way round runs on past its seam, which is no rim.
  if (chart.period > 0)
    box.extend(box.max() + kCutoff * pitch * Vector2::UnitX()).extend(box.min() - kCutoff * pitch * Vector2::UnitX());
  const auto pixel_of = [&](const Vector2& p) {
    const Vector2 cell = (p - box.min()) / pitch;
    return Pixel{static_cast<int>(cell.x()) + kMargin, static_cast<int>(cell.y()) + kMargin};
  };
  const auto [rows, columns] = pixel_of(box.max()) + Pixel{kMargin + 1, kMargin + 1};
  LooseMap out = {FaceMap({0, 0}, rows, columns), Raster<std::uint32_t>::Zero(rows, columns)};
  FaceMap& map = out.map;
  map.pitch = pitch;

  // A sample is the mean of its inliers, or else its nearest outlier.
  const double highest = highest_flaw(static_cast<double>(places.size()), pitch);
  Raster<float> outliers = map.heights;
  Raster<float> counts = Raster<float>::Zero(rows, map.roles.cols());
  const auto add = [&](std::uint32_t i, Pixel p) {
    const auto height = static_cast<float>(points[i].height);
    if (points[i].is_inlier) {
      const float count = ++at(counts, p);
      at(map.heights, p) = count == 1 ? height : std::lerp(at(map.heights, p), height, 1 / count);
      at(map.roles, p) = FaceMap::kOwn;
      at(out.sources, p) = i;
    } else if (!(std::abs(at(outliers, p)) < std::abs(height))) {
      at(outliers, p) = height;
      if (at(counts, p) == 0) at(out.sources, p) = i;
    }
  };
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (!points[i].is_inlier && std::abs(points[i].height) > highest) continue;
    const Vector2 place = chart.flatten(points[i].place);
    const int turns = chart.period > 0 ? 1 : 0;
    for (int turn = -turns; turn <= turns; ++turn) {
      const Vector2 copy = place + turn * chart.period * Vector2::UnitX();
      if (box.contains(copy)) add(i, pixel_of(copy));
    }
  }
  // A slope of 45 degrees, or two deviations of the noise, which is half of what the inliers reach.
  const float step = std::max(static_cast<float>(pitch), (counts > 0).select(map.heights.abs(), 0).maxCoeff() / 2);
  for (int row = kMargin; row < rows - kMargin; ++row) {
    for (int column = kMargin; column < columns - kMargin; ++column) {
      const Pixel p = {row, column};
      if (at(counts, p) == 0 && !std::isnan(at(outliers, p)) && displaces_face(outliers, map.roles, p, step))
        at(map.heights, p) = at(outliers, p);
    }
  }
  return out;
}

}  // namespace rangeseg
