#include "measure/holes.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <numbers>
#include <utility>

#include "base/statistics.hpp"
#include "measure/circle.hpp"

namespace rangeseg {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// In root mean square residuals: a sample that is further from the plane is off it.
constexpr double kOffPlane = 3;

/// How far down a gap's floor is: infinite if hardly any is seen. Nothing if the gap is no hollow.
std::optional<double> depth_of(const FaceMap& map, const Gap& gap, double rms) {
  // Fewer samples than this share may be stray reflections, or the blurred rim.
  constexpr double kFew = 0.1;
  std::vector<float> depths;
  double raised = 0;
  double missing = 0;
  for (const Pixel p : gap.pixels) {
    const float depth = gap.base - at(map.heights, p);
    if (depth > kOffPlane * rms) depths.push_back(depth);
    raised += static_cast<double>(-depth > kOffPlane * rms);
    missing += static_cast<double>(std::isnan(depth));
  }
  const auto all = static_cast<double>(gap.pixels.size());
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
        top_(gap.base - kOffPlane * scene.surface(label).rms) {
    for (const Pixel p : gap.pixels) {
      if (at(map.heights, p) >= level_) continue;
      for (int side = 0; side < 4; ++side) {
        const Pixel step = kSteps[side];
        Pixel& last = outermost_[side].try_emplace(step.row == 0 ? p.row : p.column, p).first->second;
        if ((p.row - last.row) * step.row + (p.column - last.column) * step.column > 0) last = p;
      }
    }
  }

  /// On the plane, from its center.
  [[nodiscard]] std::vector<Vector3> crossings() const {
    std::vector<Vector3> out;
    Eigen::AlignedBox3d box;
    for (int side = 0; side < 4; ++side) {
      for (const auto& [line, inside] : outermost_[side]) {
        if (const Vector3 place = sample(inside + kSteps[side]).foot.place; place.allFinite()) box.extend(place);
      }
    }
    for (int side = 0; side < 4; ++side) {
      for (const auto& [line, inside] : outermost_[side]) {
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
      for (const auto& [line, inside] : outermost_[side]) {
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
      for (const auto& [line, inside] : outermost_[side]) {
        const double fall = (at(map_.heights, inside + kSteps[side]) - at(map_.heights, inside)) / depth;
        if (fall > 0) falls.push_back(std::min(fall, 1.0));
      }
    }
    // Rows and columns that cross the edge at a slant fall more slowly.
    return falls.empty() ? 0 : (1 / square(quantile<double>(falls, 0.75)) - 1) / (2 * std::numbers::pi);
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
  std::array<std::map<int, Pixel>, 4> outermost_;
};

bool is_round(const Circle& circle, double pixel) {
  // Pixels make a circle's edge scatter by a quarter of one. Shadows and blur, which differ between the two directions
  // of a scan, make it a few percent oval.
  constexpr double kRagged = 0.35;  // pixels
  constexpr double kOval = 0.04;    // of the radius
  // A hexagon's lobes are 5.7% of its radius, and an octagon's 3.1%.
  constexpr double kStairs = 0.25;  // pixels
  constexpr double kLobed = 0.025;  // of the radius
  return circle.rms < kRagged * pixel + kOval * circle.radius &&
         circle.lobing < kStairs * pixel + kLobed * circle.radius;
}

}  // namespace

std::optional<Hole> hole_of(const LabelledImage& scene, int label, const FaceMap& map, const Gap& gap) {
  // In pixels. Glints leave round blots of no return up to this size in the images of depth cameras.
  constexpr double kLeastRadius = 5;
  const Surface& surface = scene.surface(label);
  if (gap.is_wide && !gap.has_edge) return std::nullopt;
  const std::optional<double> depth = depth_of(map, gap, surface.rms);
  if (!depth) return std::nullopt;

  const Vector3 normal = direction(surface.shape).value;
  const Matrix<3, 2> basis = tangents(normal);
  const Rim rim(scene, label, map, gap, *depth);
  std::vector<Vector2> edge;
  for (const Vector3& place : rim.crossings()) edge.emplace_back(basis.transpose() * place);
  const auto [coarsest, pixel] = rim.pitches();
  const std::optional<Circle> circle = fit_circle(edge, coarsest);
  if (!circle || circle->radius < kLeastRadius * pixel || !is_round(*circle, coarsest)) return std::nullopt;
  // A narrow pit with a floor is a dent, unless it is as deep as a drill would leave it.
  if (!gap.is_wide && *depth < circle->radius) return std::nullopt;

  const Vec3 center = to_array(anchor(surface.shape).value + basis * circle->center);
  Matrix<4, 3> spread = Matrix<4, 3>::Zero();
  spread.topLeftCorner<3, 2>() = basis;
  spread(3, 2) = 1;
  // Blur spreads the error of each pixel along the edge, and draws the whole of a curved edge inward.
  const double blur = rim.blur(*depth);
  Matrix<4> covariance = (1 + blur) * spread * circle->covariance * spread.transpose();
  covariance.topLeftCorner<3, 3>() +=
      square(distance_std(surface.shape, {&center, 1})[0]) * normal * normal.transpose();
  covariance(3, 3) += square(blur * square(pixel) / (2 * circle->radius));
  Hole hole = {center, circle->radius, {}};
  Matrix<4>::Map(hole.covariance.data()) = (covariance + covariance.transpose()) / 2;
  return hole;
}

}  // namespace rangeseg
