#include "rangeseg/fit.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include "base/numbers.hpp"
#include "fit/final_fit.hpp"
#include "robust/choice.hpp"
#include "robust/rounding.hpp"
#include "robust/uncertainty.hpp"
#include "shapes/projector.hpp"

namespace rangeseg {
namespace robust {
namespace {

/// In deviations from the model that was found on a sample: the points that may be inliers or tell how dense the
/// outliers are, and nearly all that are inliers.
constexpr double kCandidateReach = 12;
constexpr double kInlierReach = 4;

void validate(const FitOptions& options) {
  const auto positive = [](const std::optional<double>& value) {
    return !value || (std::isfinite(*value) && *value > 0);
  };
  if (!positive(options.radius)) throw std::invalid_argument("radius must be a positive length.");
  if (!positive(options.noise))
    throw std::invalid_argument("noise must be a positive length, or left out to be measured.");
  if (options.origin && !to_vector(*options.origin).allFinite()) throw std::invalid_argument("origin must be finite.");
  if (options.axis && !std::isnormal(to_vector(*options.axis).stableNorm())) {
    throw std::invalid_argument("axis must be a finite direction that is not zero, such as (0, 0, 1).");
  }
}

/// Those that have what the options fix, the simplest first.
std::vector<Kind> kinds_of(const FitOptions& options) {
  const auto lack = [&](Kind kind) -> std::string_view {
    if (options.radius && !has_radius(kind)) return " has no radius. Fit a sphere or a cylinder.";
    if (options.axis && !has_axis(kind) && kind != Kind::plane)
      return " has no axis. Fit a plane, cylinder, cone or torus.";
    return {};
  };
  if (options.kind) {
    if (lack(*options.kind).empty()) return {*options.kind};
    throw std::invalid_argument("a " + std::string(name(*options.kind)) + std::string(lack(*options.kind)));
  }
  std::vector<Kind> kinds(kKinds.begin(), kKinds.end());
  std::erase_if(kinds, [&](Kind kind) { return !lack(kind).empty(); });
  return kinds;
}

Problem problem_of(const FitOptions& options, Kind kind, const WorkingPoints& cloud) {
  const Placement& placement = cloud.placement;
  Problem out{.kind = kind, .outliers = options.outliers};
  if (options.origin) out.sensor = placement.undo(to_vector(*options.origin)).homogeneous();
  if (options.radius) out.radius = *options.radius / placement.scale;
  if (options.axis) out.axis = to_vector(*options.axis).stableNormalized();
  if (options.noise) out.least_noise = std::max(out.least_noise, *options.noise / placement.scale);
  if (const std::optional<double> step = lattice_step(cloud)) {
    for (int axis = 0; axis < 3; ++axis) out.add_rounding(*step * Vector3::Unit(axis));
  }
  return out;
}

/// The same surface, held in the middle of its inliers. Without a sensor, its outside or the side of `eye` is positive.
Model presented(const Choice& choice, const Points& inliers, const Vector3& eye) {
  // The centroid of a whole pipe is on its axis, so go there along the surface from the nearest inlier.
  const Vector3 middle = centroid(inliers);
  const Vector3 inlier = std::ranges::min(inliers, {}, [&](const Vector3& p) { return (p - middle).squaredNorm(); });
  Model model = choice.consensus.model();
  const Vector3 normal = model.gradient(inlier).normalized();
  const Vector3 level = middle - normal * normal.dot(middle - inlier);
  // A cone is given by its apex, wherever it is held, and a wide one could be caught by its mirror image.
  if (!has_mirror_image(model.kind)) model = choice.problem.conformed(model.held_near(level).value_or(model));
  return choice.problem.sensor ? model : facing_out(model, eye);
}

void set_radius(Shape& shape, double radius) {
  if (auto* sphere = std::get_if<Sphere>(&shape)) sphere->radius = radius;
  if (auto* cylinder = std::get_if<Cylinder>(&shape)) cylinder->radius = radius;
}

/// The points within `reach` of a surface, to first order.
Indices near(const Points& points, const Model& model, double reach) {
  return indices_where(points.size(), [&](std::size_t i) {
    return !(square(model.value(points[i])) > square(reach) * model.gradient(points[i]).squaredNorm());
  });
}

/// Settles a choice that was made on a sample on every point near it. Also gives a flag for each of the cloud's points:
/// whether it is an inlier.
std::pair<Consensus, std::vector<std::uint8_t>> fit_to_all(const WorkingPoints& cloud, const Choice& choice,
                                                           bool thin) {
  const Model& rough = choice.consensus.model();
  const double noise = choice.consensus.noise(choice.problem);
  Indices candidates =
      choice.problem.outliers ? near(cloud.points, rough, thin ? kCandidateReach * noise : kInfinity) : cloud.index;
  std::erase(candidates, WorkingPoints::kMissing);
  const Points nearby = select(cloud.points, candidates);
  const Points inliers =
      thin ? select(nearby, near(nearby, rough, kInlierReach * noise)) : select(cloud.points, choice.consensus.inliers);
  const Model start = presented(choice, inliers, cloud.placement.undo(Vector3::Zero()));
  std::optional<Consensus> last = settle(nearby, choice.problem, start, noise);
  if (!last)
    throw std::invalid_argument("the points barely fix the surface. Measure more of it, or fit a simpler kind.");

  std::vector<std::uint8_t> held(cloud.points.size());
  for (const std::uint32_t k : last->inliers) held[candidates[k]] = 1;
  return {*std::move(last), std::move(held)};
}

/// `held` has a flag for each of the cloud's points.
Fit result_of(const Shape& shape, std::span<const Vec3> points, const WorkingPoints& cloud,
              const std::vector<std::uint8_t>& held) {
  Fit out{{shape}, std::vector<std::uint8_t>(points.size())};
  std::ranges::transform(cloud.index, out.inliers.begin(),
                         [&](std::uint32_t i) { return i == WorkingPoints::kMissing ? 0 : held[i]; });
  const Indices inliers = indices_where(points.size(), [&](std::size_t i) { return out.inliers[i] != 0; });
  const Projector projector(shape);
  double squares = 0;
  for (const std::uint32_t i : inliers) squares += square(projector.foot(projector.local(points[i])).distance);
  out.surface.pixels = inliers.size();
  out.surface.rms = std::sqrt(squares / static_cast<double>(out.surface.pixels));
  if (!std::isfinite(out.surface.rms)) {
    throw std::invalid_argument("distances from the fit overflow. Is the radius in the unit of the points?");
  }
  return out;
}

}  // namespace
}  // namespace robust

Fit fit(std::span<const Vec3> points, const FitOptions& options) {
  using namespace robust;
  validate(options);
  const std::vector<Kind> kinds = kinds_of(options);
  const WorkingPoints cloud(points);
  const Problem problem = problem_of(options, kinds[0], cloud);
  if (std::ssize(cloud.points) < problem.fewest_points()) {
    throw std::invalid_argument("too few points: a " + std::string(name(kinds[0])) + " needs at least " +
                                std::to_string(problem.fewest_points()) + " that are distinct and finite, got " +
                                std::to_string(cloud.points.size()) + ".");
  }

  const Points sample = sample_of(cloud.points, problem, kinds);
  const Choice choice = choose(sample, problem, kinds);
  const auto [last, inliers] = fit_to_all(cloud, choice, sample.size() < cloud.points.size());

  const auto given = options.noise ? std::optional(*options.noise / cloud.placement.scale) : std::nullopt;
  Shape shape = shape_with_errors(choice.problem, last, given, cloud.placement);
  if (options.radius) set_radius(shape, *options.radius);
  return result_of(shape, points, cloud, inliers);
}

}  // namespace rangeseg
