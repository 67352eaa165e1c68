#include "measure/form/face_map.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/statistics.hpp"

namespace rangeseg {
namespace {

/// The median height of the face in a box round a gap.
float base_of(const FaceMap& map, std::span<const Run> gap) {
  constexpr int kBeyond = 4;  // samples: past a blurred rim
  constexpr double kEnough = 300;
  const Eigen::AlignedBox2i box = box_of(gap);
  const double size = (box.sizes().array() + 2 * kBeyond).cast<double>().prod();
  const int step = std::clamp(static_cast<int>(std::sqrt(size / kEnough)), 1, kBeyond);
  // This sample is the face's in any case.
  std::vector<float> heights = {map.heights(gap[0].row, gap[0].begin - 1)};
  for (int row = box.min().x() - kBeyond; row <= box.max().x() + kBeyond; row += step) {
    for (int column = box.min().y() - kBeyond; column <= box.max().y() + kBeyond; column += step) {
      if (map.roles(row, column) != FaceMap::kOther) heights.push_back(map.heights(row, column));
    }
  }
  return quantile<float>(heights, 0.5);
}

/// Just past the rim, a gap with an edge has risen steeply, or by most of its height.
bool has_edge(const FaceMap& map, const Raster<std::uint8_t>& distances, const Gap& gap) {
  constexpr double kSteep = 0.5;  // a slope
  constexpr double kMostOfIt = 0.7;
  std::vector<float> heights;
  std::vector<float> at_foot;
  std::size_t all = 0;
  each_pixel(gap.runs, gap.sampling(), [&](Pixel p) {
    ++all;
    if (!std::isnan(at(map.heights, p))) heights.push_back(std::abs(at(map.heights, p) - gap.base));
  });
  if (2 * heights.size() < all) return true;
  // The foot is only as long as the gap is wide.
  each_pixel(gap.runs, static_cast<int>(std::sqrt(gap.sampling())) | 1, [&](Pixel p) {
    if (at(distances, p) / kPerPixel != kRim + 1) return;
    const float height = std::abs(at(map.heights, p) - gap.base);
    at_foot.push_back(std::isnan(height) ? std::numeric_limits<float>::max() : height);
  });
  if (at_foot.empty()) return true;
  return quantile<float>(at_foot, 0.5) >
         std::min(kMostOfIt * quantile<float>(heights, 0.95), kSteep * (kRim + 1) * map.pitch);
}

}  // namespace

FaceMap::FaceMap(Pixel corner, int rows, int columns)
    : corner(corner),
      heights(Raster<float>::Constant(rows, whole_blocks(columns), std::numeric_limits<float>::quiet_NaN())),
      roles(Raster<std::uint8_t>::Constant(rows, whole_blocks(columns), kOther)) {}

Raster<std::uint8_t> distances_from_face(const FaceMap& map) {
  Raster<std::uint8_t> distances = (map.roles != FaceMap::kOwn).cast<std::uint8_t>() * kFar;
  spread_distances(distances);
  return distances;
}

std::vector<Gap> gaps_of(const FaceMap& map, const Raster<std::uint8_t>& distances) {
  constexpr std::size_t kFewest = 50;  // too small for a hole, and closed like any slit
  // What lies beyond the first or last of the face's samples in a row is outside, and is never filled.
  std::vector<Run> inside(map.roles.rows(), Run{0, 0, 0});
  std::vector<Run> runs;
  std::vector<int> ends;
  for (int row = 0; row < map.roles.rows(); ++row) {
    find_changes(std::span(&map.roles(row, 0), map.roles.cols()), ends);
    if (ends.size() < 2) continue;
    inside[row] = {row, ends.front(), ends[ends.size() - 2]};
    for (std::size_t k = 0; k + 2 < ends.size(); ++k) {
      if (map.roles(row, ends[k]) == FaceMap::kOther) runs.push_back({row, ends[k], ends[k + 1]});
    }
  }
  const auto borders_outside = [&](const Run& run) {
    const Run& above = inside[run.row - 1];
    const Run& below = inside[run.row + 1];
    return run.begin < std::max(above.begin, below.begin) || run.end > std::min(above.end, below.end);
  };
  const auto is_deep = [&](const Run& run) {
    const std::uint8_t* row = &distances(run.row, 0);
    return std::any_of(row + run.begin, row + run.end, [](std::uint8_t far) { return far > kCutoff / 2 * kPerPixel; });
  };
  std::vector<Gap> gaps;
  const Groups<Run> pieces = pieces_of(runs, connect(runs, false));
  for (int k = 0; k < pieces.size(); ++k) {
    const std::span<const Run> piece = pieces[k];
    const std::size_t size = pixel_count(piece);
    if (size < kFewest || std::ranges::any_of(piece, borders_outside)) continue;
    Gap& gap = gaps.emplace_back(
        Gap{{piece.begin(), piece.end()}, size, base_of(map, piece), std::ranges::any_of(piece, is_deep)});
    gap.has_edge = gap.is_wide && has_edge(map, distances, gap);
  }
  return gaps;
}

}  // namespace rangeseg
