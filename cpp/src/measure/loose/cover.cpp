#include "measure/loose/cover.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "measure/description.hpp"
#include "measure/loose/chart.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg {
namespace {

/// In cells. A disc of this radius is empty once in a thousand times where points are four times as sparse as usual.
constexpr int kClosingCells = 3;
/// In cells: how far a face reaches past the closing of its points, as measured on random and on even samples.
constexpr double kBeyond = 0.3;

/// Points on a grid of cells, with the spaces between them closed.
class Closing {
 public:
  Closing(std::span<const Vector2> points, const Spread& spread)
      : corner_(spread.box.min() - Vector2::Constant(FaceMap::kMargin * spread.pitch)),
        pitch_(spread.pitch),
        map_({0, 0}, cell_of(spread.box.max()).row + FaceMap::kMargin + 1,
             cell_of(spread.box.max()).column + FaceMap::kMargin + 1) {
    constexpr std::uint8_t kReach = kClosingCells * kPerPixel;
    for (const Vector2& point : points) at(map_.roles, cell_of(point)) = FaceMap::kOwn;
    depths_ = (distances_from_face(map_) <= kReach).cast<std::uint8_t>() * kFar;
    spread_distances(depths_);
    map_.roles = (depths_ > kReach).cast<std::uint8_t>() * std::uint8_t{FaceMap::kOwn};
    map_.heights.setZero();
    std::vector<Run> runs;
    std::vector<int> ends;
    for (int row = 0; row < map_.roles.rows(); ++row) {
      find_changes(std::span(&map_.roles(row, 0), map_.roles.cols()), ends);
      for (std::size_t k = 0; k + 1 < ends.size(); k += 2) runs.push_back({row, ends[k], ends[k + 1]});
    }
    pieces_ = pieces_of(runs, connect(runs, true));
  }

  /// Whether many cells are specks and threads, as a lidar's far rings are, which a coarser grid would join.
  [[nodiscard]] bool is_scattered() const {
    constexpr double kMany = 0.1;
    constexpr int kFewPieces = 3;
    double all = 0;
    double thin = 0;
    for (int k = 0; k < pieces_.size(); ++k) {
      bool is_solid = false;
      each_pixel(pieces_[k], 1, [&](Pixel p) { is_solid |= at(depths_, p) > (kClosingCells + 1) * kPerPixel; });
      all += static_cast<double>(pixel_count(pieces_[k]));
      if (!is_solid) thin += static_cast<double>(pixel_count(pieces_[k]));
    }
    return pieces_.size() > kFewPieces && thin > kMany * all;
  }

  /// `stretches` has the true area over the chart's at each point.
  [[nodiscard]] double area(std::span<const Vector2> points, std::span<const double> stretches) const {
    // Nearly every covered tile of this side has a point.
    constexpr int kTile = 4;
    Raster<double> tiles = Raster<double>::Zero(map_.roles.rows() / kTile + 1, map_.roles.cols() / kTile + 1);
    Raster<double> counts = tiles;
    for (std::size_t k = 0; k < points.size(); ++k) {
      const Pixel cell = cell_of(points[k]);
      tiles(cell.row / kTile, cell.column / kTile) += stretches[k];
      counts(cell.row / kTile, cell.column / kTile) += 1;
    }
    tiles = (counts > 0).select(tiles / counts, tiles.sum() / counts.sum());
    double cells = 0;
    for (int k = 0; k < pieces_.size(); ++k)
      each_pixel(pieces_[k], 1, [&](Pixel p) {
        const bool is_outermost = at(depths_, p) <= (kClosingCells + 1) * kPerPixel;
        cells += tiles(p.row / kTile, p.column / kTile) * (is_outermost ? 1 + kBeyond : 1);
      });
    return cells * square(pitch_);
  }

  [[nodiscard]] Polygon outline() const {
    constexpr double kStraightening = 2;  // cells, by which scattered points make an edge ragged
    std::vector<Polygon> loops(pieces_.size());
    for (int k = 0; k < pieces_.size(); ++k) {
      const auto is_own = [&](Pixel p) { return at(map_.roles, p) == FaceMap::kOwn; };
      for (const Pixel p : follow_border({pieces_[k][0].row, pieces_[k][0].begin}, 0, std::plus(), is_own))
        loops[k].push_back(place_of(p));
    }
    // The border runs through the middles of its cells.
    return widened(simplified(outer_border(std::move(loops)), kStraightening * pitch_), (0.5 + kBeyond) * pitch_);
  }

  [[nodiscard]] std::vector<Cover::Opening> openings() const {
    std::vector<Cover::Opening> found;
    for (const Gap& gap : gaps_of(map_, depths_)) {
      const auto size = static_cast<double>(gap.size);
      Vector2 center = Vector2::Zero();
      each_pixel(gap.runs, 1, [&](Pixel p) { center += place_of(p) / size; });
      found.push_back({center, pitch_ * std::sqrt(size / std::numbers::pi)});
    }
    return found;
  }

 private:
  [[nodiscard]] Pixel cell_of(const Vector2& point) const {
    // Rounding must not take a point into the margin.
    const Eigen::Vector2i cell = ((point - corner_) / pitch_).cast<int>().cwiseMax(FaceMap::kMargin);
    return {cell.x(), cell.y()};
  }
  [[nodiscard]] Vector2 place_of(Pixel p) const { return corner_ + pitch_ * Vector2(p.row + 0.5, p.column + 0.5); }

  Vector2 corner_;
  double pitch_;
  FaceMap map_;
  Raster<std::uint8_t> depths_;
  Groups<Run> pieces_;
};

Cover flat_cover(std::span<const Vector2> points, std::span<const double> stretches, bool is_plane) {
  constexpr std::size_t kFewest = 25;  // Fewer points show no more than their hull.
  constexpr int kMostDoublings = 4;
  std::optional<Spread> spread = spread_of(points);
  if (!spread) return {};
  if (points.size() < kFewest) {
    const double stretch = std::reduce(stretches.begin(), stretches.end()) / static_cast<double>(stretches.size());
    return {stretch * signed_area(convex_hull({points.begin(), points.end()})), spread->pitch};
  }
  for (int doublings = 0;; ++doublings, spread->pitch *= 2) {
    const Closing closing(points, *spread);
    if (doublings < kMostDoublings && closing.is_scattered()) continue;
    if (!is_plane) return {closing.area(points, stretches), spread->pitch};
    return {closing.area(points, stretches), spread->pitch, closing.outline(), closing.openings()};
  }
}

/// Seen from the six sides of a box, no part of a quadric hides another that faces the same side.
Cover quadric_cover(const Quadric& quadric, std::span<const Vector3> places) {
  const Projector projector(quadric);
  Matrix<3> frame;
  frame << tangents(to_vector(quadric.normal)), to_vector(quadric.normal);
  std::array<std::vector<Vector2>, 6> points;
  std::array<std::vector<double>, 6> stretches;
  for (const Vector3& place : places) {
    const Vector3 normal = frame.transpose() * projector.foot(place).normal;
    if (!normal.allFinite() || normal.isZero()) continue;
    const Vector3 local = frame.transpose() * place;
    int axis = 0;
    const double cosine = normal.cwiseAbs().maxCoeff(&axis);
    const int side = 2 * axis + (normal[axis] > 0 ? 1 : 0);
    points[side].emplace_back(local[(axis + 1) % 3], local[(axis + 2) % 3]);
    stretches[side].push_back(1 / cosine);
  }
  Cover cover;
  for (int side = 0; side < 6; ++side) cover.area += flat_cover(points[side], stretches[side], false).area;
  cover.pitch = std::sqrt(cover.area / static_cast<double>(places.size()));
  return cover;
}

}  // namespace

Cover cover_of(const Shape& shape, std::span<const Vector3> places) {
  if (places.empty()) return {};
  if (const auto* quadric = std::get_if<Quadric>(&shape)) return quadric_cover(*quadric, places);
  const Chart chart = chart_of(shape, places);
  std::vector<Vector2> points(places.size());
  std::ranges::transform(places, points.begin(), chart.flatten);
  std::vector<double> stretches(places.size(), 1);
  if (chart.period > 0) {
    const Vector3 axis = direction(shape).value;
    std::ranges::transform(places, stretches.begin(),
                           [&](const Vector3& place) { return kTurn * axis.cross(place).norm() / chart.period; });
  }
  return flat_cover(points, stretches, kind_of(shape) == Kind::plane);
}

}  // namespace rangeseg
