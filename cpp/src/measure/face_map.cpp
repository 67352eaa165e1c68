#include "measure/face_map.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/statistics.hpp"

namespace rangeseg {
namespace {

using Box = Eigen::AlignedBox2i;

Box box_of(std::span<const Pixel> pixels) {
  Box box;
  for (const Pixel p : pixels) box.extend(Eigen::Vector2i(p.row, p.column));
  return box;
}

/// The median height of the face in a box round a gap.
float base_of(const FaceMap& map, const std::vector<Pixel>& gap) {
  constexpr int kBeyond = 4;  // samples: past a blurred rim
  const Box box = box_of(gap);
  std::vector<float> heights;
  for (int row = box.min().x() - kBeyond; row <= box.max().x() + kBeyond; ++row) {
    for (int column = box.min().y() - kBeyond; column <= box.max().y() + kBeyond; ++column) {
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
  for (const Pixel p : gap.pixels) {
    const float height = std::abs(at(map.heights, p) - gap.base);
    if (!std::isnan(height)) heights.push_back(height);
    if (at(distances, p) / kPerPixel == kRim + 1)
      at_foot.push_back(std::isnan(height) ? std::numeric_limits<float>::max() : height);
  }
  if (2 * heights.size() < gap.pixels.size() || at_foot.empty()) return true;
  return quantile<float>(at_foot, 0.5) >
         std::min(kMostOfIt * quantile<float>(heights, 0.95), kSteep * (kRim + 1) * map.pitch);
}

}  // namespace

FaceMap::FaceMap(Pixel corner, int rows, int columns)
    : corner(corner),
      heights(Raster<float>::Constant(rows, columns, std::numeric_limits<float>::quiet_NaN())),
      roles(Raster<std::uint8_t>::Constant(rows, columns, kOther)) {}

FaceMap map_of(const LabelledImage& scene, int label, std::span<const Pixel> border, std::span<const float> residuals,
               double area) {
  constexpr int kMargin = FaceMap::kMargin;
  constexpr double kLevelReach = 3;  // root mean square residuals
  const Box box = box_of(border);
  FaceMap map({box.min().x() - kMargin, box.min().y() - kMargin}, box.sizes().x() + 1 + 2 * kMargin,
              box.sizes().y() + 1 + 2 * kMargin);
  // Only the stretch of each row that the face spans is read, so a slanted strip does not cost its whole box.
  std::vector<Eigen::AlignedBox<int, 1>> stretches(map.roles.rows());
  for (const Pixel p : border) {
    for (int row = std::max(p.row - kMargin, box.min().x()); row <= std::min(p.row + kMargin, box.max().x()); ++row) {
      stretches[row - map.corner.row].extend(Eigen::Matrix<int, 1, 1>(p.column));
    }
  }
  const Projector& projector = scene.projector(label);
  const double level = kLevelReach * scene.surface(label).rms;
  double count = 0;
  for (int row = 0; row < map.roles.rows(); ++row) {
    for (int column = stretches[row].min()[0]; column <= stretches[row].max()[0]; ++column) {
      const Pixel pixel = {row + map.corner.row, column};
      const int owner = scene.label(pixel);
      const float height = owner == label
                               ? residuals[scene.index(pixel)]
                               : static_cast<float>(projector.foot(projector.local(scene.point(pixel))).distance);
      if (!std::isfinite(height)) continue;
      const Pixel place = {row, column - map.corner.column};
      at(map.heights, place) = height;
      if (owner == label) at(map.roles, place) = FaceMap::kOwn;
      if (owner == 0 && std::abs(height) <= level) at(map.roles, place) = FaceMap::kLevel;
      count += static_cast<double>(owner == label);
    }
  }
  map.pitch = std::sqrt(area / count);
  return map;
}

Raster<std::uint8_t> distances_from_face(const FaceMap& map) {
  Raster<std::uint8_t> distances = (map.roles != FaceMap::kOwn).cast<std::uint8_t>() * kFar;
  spread_distances(distances);
  return distances;
}

std::vector<Gap> gaps_of(const FaceMap& map, const Raster<std::uint8_t>& distances) {
  constexpr std::size_t kFewest = 50;  // too small for a hole, and closed like any slit
  const int rows = static_cast<int>(map.roles.rows());
  const int columns = static_cast<int>(map.roles.cols());
  // What lies beyond the first or last of the face's samples in a row is outside, and is never filled.
  enum : std::uint8_t { kTaken, kInside, kOutside };
  Raster<std::uint8_t> mask = (map.roles == FaceMap::kOther).cast<std::uint8_t>();
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns && mask(row, column) == kInside; ++column) mask(row, column) = kOutside;
    for (int column = columns - 1; mask(row, column) == kInside; --column) mask(row, column) = kOutside;
  }
  const auto borders_outside = [&](Pixel p) {
    return mask(p.row - 1, p.column) == kOutside || mask(p.row + 1, p.column) == kOutside;
  };
  const auto is_deep = [&](Pixel p) { return at(distances, p) > kCutoff / 2 * kPerPixel; };
  std::vector<Gap> gaps;
  std::vector<Pixel> piece;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      if (mask(row, column) != kInside) continue;
      take_piece(mask, {row, column}, false, piece);
      if (piece.size() < kFewest || std::ranges::any_of(piece, borders_outside)) continue;
      Gap& gap = gaps.emplace_back(Gap{piece, base_of(map, piece), std::ranges::any_of(piece, is_deep)});
      gap.has_edge = has_edge(map, distances, gap);
    }
  }
  return gaps;
}

}  // namespace rangeseg
