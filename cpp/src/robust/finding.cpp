#include "robust/finding.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/statistics.hpp"
#include "robust/diagnosis.hpp"
#include "robust/rounding.hpp"
#include "robust/search.hpp"
#include "robust/subsets.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg::robust {
namespace {

/// The same surface, with its positive side toward the sensor.
Model facing(const Model& model, const Points& points, const Sensor& sensor) {
  if (!sensor) return model;
  double vote = 0;
  std::vector<double> sizes;
  for (const Vector3& point : points) sizes.push_back(std::abs(residual_of(model, std::nullopt, point).error));
  const double core = ranked(sizes, points.size() / 3);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (sizes[i] <= core) vote += model.gradient(points[i]).normalized().dot(toward(*sensor, points[i]).normalized());
  }
  return vote < 0 ? model.flipped() : model;
}

/// Whether a rough model is one more sight of a surface that is already known.
bool repeats(const Model& model, const Points& points, const Problem& problem, const Consensus& known) {
  constexpr std::size_t kProbes = 32;
  const double reach = known.noise(problem);
  double squares = 0;
  const Points probes = thinned(select(points, known.inliers), kProbes);
  for (const Vector3& probe : probes) {
    const std::optional<Foot> foot = foot_on(known.model(), std::nullopt, probe);
    if (foot) squares += square(residual_of(model, std::nullopt, foot->point).error);
  }
  return squares < square(reach / 2) * static_cast<double>(probes.size());
}

/// The likeliest surface of the problem's kind.
std::optional<Consensus> likeliest(const Points& points, const Problem& problem) {
  std::optional<Consensus> best;
  for (const Model& start : search(points, problem)) {
    if (best && repeats(start, points, problem, *best)) continue;
    std::optional<Consensus> next = settle(points, problem, facing(start, points, problem.sensor));
    if (next && (!best || next->evidence(problem) > best->evidence(problem))) best = std::move(next);
  }
  return best;
}

/// A scan line is flat, or nearly, whatever it crosses. Its points are as noisy as their scatter along that flat, and
/// with no credit for fitting more closely, the surface that it crosses wins by its other lines.
std::optional<Consensus> crossed_by(const Points& points, Problem problem, const Consensus& line) {
  if (line.inliers.size() == points.size()) return std::nullopt;
  const std::optional<double> noise = scatter_about_curves(select(points, line.inliers));
  if (!noise || !(*noise > line.noise(problem))) return std::nullopt;
  const double least_noise = std::exchange(problem.least_noise, *noise);
  const std::optional<Consensus> rough = likeliest(points, problem);
  if (!rough || !is_section(points, line, *rough)) return std::nullopt;
  problem.least_noise = least_noise;
  return settle(points, problem, rough->model(), rough->noise(problem));
}

/// The plane of those points that lie on a place's own. It needs no search, and reaches further than that of the place.
Model widened(const SmoothPlace& place, Points points) {
  constexpr double kReach = 6;  // of its noise, which is among the lowest by chance
  std::erase_if(points,
                [&](const Vector3& point) { return std::abs(place.plane.value(point)) > kReach * place.noise; });
  if (std::ssize(points) <= freedom(Kind::plane)) return place.plane;
  return Model::plane(centroid(points), principal_axes(scatter(points)).second.col(0));
}

}  // namespace

std::optional<Consensus> find(const Points& points, Problem& problem) {
  std::optional<Consensus> found = likeliest(points, problem);
  if (!found || !problem.outliers) return found;
  if (std::optional<Consensus> crossed = crossed_by(points, problem, *found)) return crossed;
  if (const std::optional<double> step = terrace_step(*found)) {
    problem.add_rounding(*step * found->model().normal());
    found = likeliest(points, problem);
  }
  return found;
}

std::optional<Consensus> beside_wall(const Points& points, const Problem& problem, const Consensus& wall) {
  constexpr double kLeastShare = 0.15;  // of all the points
  constexpr double kMostNoise = 5;      // times the wall's
  const Points rest = select(points, wall.outliers());
  const double fewest = std::max(kLeastShare * static_cast<double>(points.size()), 3.0 * problem.parameters());
  if (static_cast<double>(rest.size()) < fewest) return std::nullopt;
  std::optional<Consensus> other = likeliest(rest, problem);
  if (other && is_nearly_flat(*other, other->inliers)) other = beside_wall(rest, problem, *other);
  if (!other || other->count() < fewest || other->noise(problem) > kMostNoise * wall.noise(problem))
    return std::nullopt;
  return settle(points, problem, other->model(), other->noise(problem));
}

std::optional<Consensus> face_within(const Points& points, const Problem& problem, const Consensus& whole) {
  constexpr int kMostSearches = 3;
  constexpr std::size_t kParts = 10;  // a search in a tenth of the points finds a face that has a fortieth
  const Points inliers = select(points, whole.inliers);
  const std::size_t around = std::max<std::size_t>(inliers.size() / kParts, 4 * problem.parameters());
  const std::vector<SmoothPlace> places = smooth_places(inliers, std::sqrt(whole.variance));
  std::optional<Consensus> best;
  int searches = 0;
  for (const SmoothPlace& place : places) {
    const double noise = std::max(places[places.size() / 2].noise, problem.least_noise);
    const auto lies_on = [&](const Consensus& face) {
      return std::abs(residual_of(face.model(), problem.sensor, place.plane.point).error) < kSignificant * noise;
    };
    if (best && lies_on(*best)) continue;
    if (++searches > kMostSearches) break;
    const Points nearby = nearest(inliers, place.plane.point, around);
    const std::vector<Model> starts =
        problem.kind == Kind::plane ? std::vector{problem.conformed(widened(place, nearby))} : search(nearby, problem);
    if (starts.empty()) continue;
    std::optional<Consensus> face =
        settle(points, problem, facing(starts[0], nearby, problem.sensor), noise, std::sqrt(whole.variance) / kRougher);
    if (!face || (best && face->count() <= best->count()) || !is_face(points, problem, *face, whole)) continue;
    if (!terrace_step(*face) && fault_of(points, problem, face).empty()) best = std::move(face);
  }
  return best;
}

std::string_view fault_of(const Points& points, const Problem& problem, const std::optional<Consensus>& found) {
  if (found && problem.kind != Kind::plane && !problem.radius && found->dof > 0 && !is_curved(problem, *found)) {
    return "they are flat within their noise. Fit a plane, or measure more of the surface.";
  }
  if (!found || !is_determined(points, problem, *found)) {
    return "they are collinear, lie along too few curves, or scatter as widely as they spread. Measure more of it.";
  }
  if (problem.kind == Kind::cone && std::abs(found->model().slope) < kRounding) {
    return "they do not taper. Fit a cylinder.";
  }
  if (problem.kind == Kind::torus) {
    const Model& torus = found->model();
    if (std::min(std::abs(torus.curvature), torus.bend.norm()) < kRounding)
      return "they are straight in one direction. Fit a cylinder or a cone.";
    if (std::abs(torus.curvature + torus.bend.dot(torus.normal())) < kRounding)
      return "they bend alike in all directions. Fit a sphere.";
  }
  return {};
}

}  // namespace rangeseg::robust
