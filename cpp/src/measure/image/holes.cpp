#include "measure/image/holes.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/numbers.hpp"
#include "base/statistics.hpp"
#include "measure/circle.hpp"
#include "measure/description.hpp"

namespace rangeseg {
namespace {

/// How far down a gap's floor is: infinite if hardly any is seen. Nothing if the gap is no hollow.
std::optional<double> depth_of(const FaceMap& map, const Gap& gap, double rms) {
  // Fewer samples than this share may be stray reflections, or the blurred rim.
  constexpr double kFew = 0.1;
  std::vector<float> depths;
  double raised = 0;
  double missing = 0;
  double all = 0;
  each_pixel(gap.runs, gap.sampling(), [&](Pixel p) {
    const float depth = gap.base - at(map.heights, p);
    if (depth > kOffFace * rms) depths.push_back(depth);
    raised += static_cast<double>(-depth > kOffFace * rms);
    missing += static_cast<double>(std::isnan(depth));
    all += 1;
  });
  const auto sunk = static_cast<double>(depths.size());
  if (raised > kFew * all || sunk + missing < all / 2) return std::nullopt;
  return sunk > kFew * all ? quantile<float>(depths, 1 - kFew) : kInfinity;
}

/// Finds where the rows and columns cross a hole's edge.
class Rim {
 public:
  Rim(const LabelledImage& scene, int label, const FaceMap& map, const Gap& gap, double depth)
      : scene_(scene),
        plane_(scene.projector(label)),
        map_(map),
        level_(gap.base - depth / 2),
        top_(gap.base - kOffFace * scene.surface(label).rms) {
    // No pixel of a gap is on the map's border.
    constexpr Pixel kNone = {0, 0};
    const Eigen::AlignedBox2i box = box_of(gap.runs);
    auto& [right, bottom, left, top] = outermost_;
    for (int side = 0; side < 4; ++side) outermost_[side].assign(box.sizes()[side % 2] + 1, kNone);
    for (const Run& run : gap.runs) {
      for (Pixel p = {run.row, run.begin}; p.column < run.end; ++p.column) {
        if (at(map.heights, p) >= level_) continue;
        const int row = p.row - box.min().x();
        const int column = p.column - box.min().y();
        right[row] = bottom[column] = p;
        if (left[row] == kNone) left[row] = p;
        if (top[column] == kNone) top[column] = p;
      }
    }
    for (std::vector<Pixel>& side : outermost_) std::erase(side, kNone);
  }

  /// On the plane, from its center.
  [[nodiscard]] std::vector<Vector3> crossings() const {
    std::vector<Vector3> out;
    Eigen::AlignedBox3d box;
    for (int side = 0; side < 4; ++side) {
      for (const Pixel inside : outermost_[side]) {
        if (const Vector3 place = sample(inside + kSteps[side]).foot.place; place.allFinite()) box.extend(place);
      }
    }
    for (int side = 0; side < 4; ++side) {
      for (const Pixel inside : outermost_[side]) {
        if (const Vector3 place = crossing(inside, kSteps[side], box.center()); place.allFinite()) out.push_back(place);
      }
    }
    return out;
  }

  /// The distance on the plane between rows or between columns, whichever is larger, and the geometric mean of the two.
  [[nodiscard]] std::pair<double, double> pitches() const {
    std::array<double, 2> pitch = {};
    for (int side = 0; side < 2; ++side) {
      const Pixel step = kSteps[side];
      std::vector<double> lengths;
      for (const Pixel inside : outermost_[side]) {
        const double length = (sample(inside + step + step).pierced - sample(inside + step).pierced).norm();
        if (std::isfinite(length)) lengths.push_back(length);
      }
      pitch[side] = median_of(lengths, std::identity()).value_or(0);
    }
    return {std::max(pitch[0], pitch[1]), std::sqrt(pitch[0] * pitch[1])};
  }

  /// The variance of the blur, in square pixels, from the share of the depth by which the edge falls in one pixel.
  [[nodiscard]] double blur(double depth) const {
    std::vector<double> falls;
    for (int side = 0; side < 4; ++side) {
      for (const Pixel inside : outermost_[side]) {
        const double fall = (at(map_.heights, inside + kSteps[side]) - at(map_.heights, inside)) / depth;
        if (fall > 0) falls.push_back(std::min(fall, 1.0));
      }
    }
    // Rows and columns that cross the edge at a slant fall more slowly.
    return falls.empty() ? 0 : (1 / square(quantile<double>(falls, 0.75)) - 1) / kTurn;
  }

 private:
  struct Sample {
    Vector3 ray;
    Projection foot;
    /// Where its ray meets the plane.
    Vector3 pierced;
  };

  /// NaN where there is no return.
  [[nodiscard]] Sample sample(Pixel p) const {
    const Vec3 point = scene_.point(p + map_.corner);
    const Projection foot = plane_.foot(plane_.local(point));
    return {scene_.ray(point), foot, scene_.along_ray(point, foot)};
  }

  [[nodiscard]] Vector3 crossing(Pixel inside, Pixel step, const Vector3& middle) const {
    constexpr double kLeastLean = 0.05;  // the sine of an incidence at which a wall may show
    const Sample in = sample(inside);
    const Sample out = sample(inside + step);
    // A ray that leans toward the wall and has hit it passed the edge by, but ended right under it.
    const bool is_on_wall =
        out.foot.distance < top_ && out.ray.dot((out.foot.place - middle).normalized()) > kLeastLean;
    if (is_on_wall) return out.foot.place;
    if (std::isnan(in.foot.distance)) return out.pierced - (sample(inside + step + step).pierced - out.pierced) / 2;
    const double share = (out.foot.distance - level_) / (out.foot.distance - in.foot.distance);
    return out.pierced + share * (in.pierced - out.pierced);
  }

  const LabelledImage& scene_;
  const Projector& plane_;
  const FaceMap& map_;
  /// Halfway down, where blur moves no edge.
  double level_;
  /// Lower samples are off the plane.
  double top_;
  /// For each of kSteps: the hole's last pixel that way in each row or column.
  std::array<std::vector<Pixel>, 4> outermost_;
};

}  // namespace

std::optional<Hole> hole_of(const LabelledImage& scene, int label, const FaceMap& map, const Gap& gap) {
  // In pixels. Glints leave round blots of no return up to this size in the images of depth cameras.
  constexpr double kLeastRadius = 5;
  const Surface& surface = scene.surface(label);
  // A circle fills nearly four fifths of its box, and two fifths when it is seen at a slant of 75 degrees.
  constexpr double kLeastFill = 0.35;
  const double box = (box_of(gap.runs).sizes().array() + 1).cast<double>().prod();
  if ((gap.is_wide && !gap.has_edge) || static_cast<double>(gap.size) < kLeastFill * box) return std::nullopt;
  const std::optional<double> depth = depth_of(map, gap, surface.rms);
  if (!depth) return std::nullopt;

  const Vector3 normal = direction(surface.shape).value;
  const Matrix<3, 2> basis = tangents(normal);
  const Rim rim(scene, label, map, gap, *depth);
  std::vector<Vector2> edge;
  for (const Vector3& place : rim.crossings()) edge.emplace_back(basis.transpose() * place);
  const auto [coarsest, pixel] = rim.pitches();
  std::optional<Circle> circle = fit_circle(edge, coarsest);
  if (!circle || circle->radius < kLeastRadius * pixel || !is_round(*circle, coarsest)) return std::nullopt;
  // A narrow pit with a floor is a dent, unless it is as deep as a drill would leave it.
  if (!gap.is_wide && *depth < circle->radius) return std::nullopt;

  // Blur spreads the error of each pixel along the edge, and draws the whole of a curved edge inward.
  const double blur = rim.blur(*depth);
  circle->covariance *= 1 + blur;
  circle->covariance(2, 2) += square(blur * square(pixel) / (2 * circle->radius));
  return hole_in(std::get<Plane>(surface.shape), *circle);
}

}  // namespace rangeseg
