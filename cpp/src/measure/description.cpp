#include "measure/description.hpp"

#include <cmath>
#include <stdexcept>

#include "base/numbers.hpp"
#include "shapes/motion.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg {
namespace {

Vector3 thinnest_direction(const std::vector<Vector3>& places) {
  Vector3 mean = Vector3::Zero();
  for (const Vector3& place : places) mean += place / static_cast<double>(places.size());
  Matrix<3> scatter = Matrix<3>::Zero();
  for (const Vector3& place : places) scatter += (place - mean) * (place - mean).transpose();
  return principal_axes(scatter).second.col(0);
}

/// The angles that points span as seen from the origin: a full turn, less the widest gap between them.
Interval arc_of(const std::vector<Vector2>& points) {
  // Only the first and last point of each sector can border a gap that is wider than a sector.
  constexpr int kPerQuarter = 32;
  std::array<Interval, 4 * kPerQuarter + 1> sectors;
  for (const Vector2& p : points) {
    // From -2 to 2, it rises with the angle.
    const double turn = std::copysign(1 - p.x() / p.cwiseAbs().sum(), p.y());
    if (std::abs(turn) <= 2) sectors[static_cast<int>((turn + 2) * kPerQuarter)].add(turn);
  }
  const auto angle_of = [](double turn) {
    const double x = 1 - std::abs(turn);
    return std::atan2(std::copysign(1 - std::abs(x), turn), x);
  };
  std::optional<Interval> last;
  std::optional<double> first;
  Interval inner_gap = {0, 0};
  for (const Interval& sector : sectors) {
    if (sector.low > sector.high) continue;
    if (!first) first = sector.low;
    if (last && sector.low - last->high > inner_gap.length()) inner_gap = {last->high, sector.low};
    last = sector;
  }
  if (!first || !last) return {0, 0};
  const Interval plain = {angle_of(*first), angle_of(last->high)};
  const Interval across = {angle_of(inner_gap.high), angle_of(inner_gap.low) + kTurn};
  return across.length() < plain.length() ? across : plain;
}

}  // namespace

Patch describe(const Shape& shape, const Survey& survey) {
  Patch out;
  if (survey.places.empty()) return out;
  const bool flat = std::holds_alternative<Plane>(shape);
  const bool axial = has_axis(kind_of(shape));
  const Vector3 origin = anchor(shape).value;
  const Vector3 way = flat || axial ? direction(shape).value : thinnest_direction(survey.places);
  const Matrix<3, 2> basis = tangents(way);

  Interval along;
  for (const Vector3& place : survey.places) along.add(way.dot(place));
  std::vector<Vector2> across = flattened(survey.places, way);
  if (axial) {
    Interval arc = arc_of(across);
    if (kTurn - arc.length() <= survey.widest_step) arc.high = arc.low + kTurn;
    out.arc = arc.length();
    out.ends = {to_array(origin + along.low * way), to_array(origin + along.high * way)};
    if (const auto* torus = std::get_if<Torus>(&shape)) {
      const auto on_ring = [&](double angle) {
        return to_array(origin + torus->major_radius * basis * Vector2(std::cos(angle), std::sin(angle)));
      };
      out.ends = {on_ring(arc.low), on_ring(arc.high)};
    }
  }
  const Polygon hull = convex_hull(std::move(across));
  const Vector2 sides = tightest_rectangle(hull);
  out.extent = {sides.x(), sides.y(), flat ? 0 : along.length()};
  std::ranges::sort(out.extent, std::greater());
  out.peak_to_valley = survey.residuals.length();
  // This stands for a face that is too small to filter.
  if (kind_of(shape) != Kind::quadric) out.form = out.peak_to_valley;
  if (flat) {
    for (const Vector2& corner : survey.outline.size() < 3 ? hull : survey.outline)
      out.outline.push_back(to_array(origin + basis * corner));
  }
  return out;
}

Polygon outer_border(std::vector<Polygon> loops) {
  // A piece below this share of the largest is a speck, which does not keep that one's border from being the outline.
  constexpr double kSpeck = 0.02;
  std::vector<double> areas(loops.size());
  std::ranges::transform(loops, areas.begin(), signed_area);
  const auto largest = std::ranges::max_element(areas, {}, [](double area) { return std::abs(area); });
  // Holes run the other way round, so their share is negative.
  if (std::ranges::count_if(areas, [&](double area) { return area / *largest > kSpeck; }) != 1) return {};
  Polygon outer = std::move(loops[largest - areas.begin()]);
  if (*largest < 0) std::ranges::reverse(outer);
  return outer;
}

std::vector<Projector> projectors_of(std::span<const Surface> surfaces) {
  std::vector<Projector> projectors;
  projectors.reserve(surfaces.size());
  for (const Surface& surface : surfaces) projectors.emplace_back(surface.shape);
  return projectors;
}

void check_labels(std::span<const std::int32_t> labels, std::size_t size, std::span<const Surface> surfaces) {
  std::uint32_t most = 0;  // A negative label counts as a huge one.
  for (const std::int32_t label : labels) most = std::max(most, static_cast<std::uint32_t>(label));
  if (labels.size() != size || most > surfaces.size())
    throw std::invalid_argument("labels need one value a pixel, point or triangle, from 0 to the number of surfaces.");
}

Patch transformed(Patch patch, const Pose& pose) {
  const Motion motion(pose);
  for (Vec3& corner : patch.outline) corner = motion.point(corner);
  for (auto* pair : {&patch.ends, &patch.extremes}) {
    if (*pair) *pair = {motion.point((**pair)[0]), motion.point((**pair)[1])};
  }
  if (!patch.holes) return patch;
  for (Hole& hole : *patch.holes) {
    const auto moved = std::get<Sphere>(transformed(as_shape(hole), pose));
    hole = {moved.center, moved.radius, moved.covariance};
  }
  return patch;
}

}  // namespace rangeseg
