#include "rangeseg/fit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>

#include "base/chi_square.hpp"
#include "robust/choice.hpp"
#include "robust/diagnosis.hpp"
#include "shapes/projector.hpp"

namespace rangeseg {
namespace robust {
namespace {

/// In deviations from the model that was found on a sample: the points that may be inliers or tell how dense the
/// outliers are, and nearly all that are inliers.
constexpr double kCandidateReach = 12;
constexpr double kInlierReach = 4;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

void validate(const FitOptions& options) {
  const auto positive = [](const std::optional<double>& value) {
    return !value || (std::isfinite(*value) && *value > 0);
  };
  if (!positive(options.radius)) throw std::invalid_argument("radius must be a positive length.");
  if (!positive(options.noise))
    throw std::invalid_argument("noise must be a positive length, or left out to be measured.");
  if (options.origin && !to_vector(*options.origin).allFinite()) throw std::invalid_argument("origin must be finite.");
  if (options.radius && options.kind && !has_radius(*options.kind)) {
    throw std::invalid_argument("a " + std::string(name(*options.kind)) +
                                " has no radius. Fit a sphere or a cylinder.");
  }
}

std::vector<Kind> kinds_of(const FitOptions& options) {
  if (options.kind) return {*options.kind};
  std::vector<Kind> kinds(kKinds.begin(), kKinds.end());
  if (options.radius) std::erase_if(kinds, [](Kind kind) { return !has_radius(kind); });
  return kinds;
}

Problem problem_of(const FitOptions& options, const Placement& placement) {
  Problem out;
  if (options.origin) out.sensor = placement.undo(to_vector(*options.origin)).homogeneous();
  if (options.radius) out.radius = *options.radius / placement.scale;
  if (options.noise) out.least_noise = std::max(out.least_noise, *options.noise / placement.scale);
  return out;
}

/// The same surface, held in the middle of its inliers. Without a sensor, its outside or the side of `eye` is positive.
Model presented(const Choice& choice, const Points& inliers, const Vector3& eye) {
  // The centroid of a whole pipe is on its axis, so go there along the surface from the nearest inlier.
  const Vector3 middle = centroid(inliers);
  const Vector3 nearest = std::ranges::min(inliers, {}, [&](const Vector3& p) { return (p - middle).squaredNorm(); });
  Model model = choice.consensus.model();
  const Vector3 normal = model.gradient(nearest).normalized();
  const Vector3 level = middle - normal * normal.dot(middle - nearest);
  // A cone is given by its apex, wherever it is held, and a wide one could be caught by its mirror image.
  if (!has_mirror_image(model.kind)) model = choice.problem.conformed(model.held_near(level).value_or(model));
  if (choice.problem.sensor) return model;
  return (model.kind == Kind::plane ? model.value(eye) : model.bending().most) < 0 ? model.flipped() : model;
}

/// The variance of the noise: as given, unless the residuals refute that. Infinite if nothing tells.
double noise_variance(const Consensus& consensus, std::optional<double> given) {
  constexpr double kRefuted = 3;    // standard deviations
  constexpr double kExact = 1e-14;  // keeps the covariance of exact points positive definite
  const int dof = consensus.dof;
  if (given && (dof == 0 || consensus.variance < square(*given) * variance_ratio_limit(kRefuted, dof))) {
    return square(*given);
  }
  if (dof == 0) return kInfinity;
  // A variance from few points is itself uncertain. Student's 97.5% quantile over the normal one, as a series in
  // 1 / dof (Abramowitz and Stegun, 26.7.5), keeps 1.96 deviations a 95% interval.
  const double x = 1.0 / dof;
  const double student = 1 + x * (1.21 + x * (1.44 + x * (1.30 + x * 0.81)));
  return std::max(consensus.variance, square(kExact)) * square(student);
}

void scale_covariance(Shape& shape, double factor) {
  std::visit(
      [&](auto& s) {
        const int size = freedom(kind_of(shape));
        for (int k = 0; k < size * size; ++k) {
          double& value = s.covariance[k];
          value = value != 0 && (std::isfinite(factor) || k % (size + 1) == 0) ? value * factor : 0;
        }
      },
      shape);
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

/// Chooses the surface on a sample, and settles it on every point near it. Also gives a flag for each of the cloud's
/// points: whether it is an inlier.
std::pair<Consensus, std::vector<std::uint8_t>> fit_to_all(const Cloud& cloud, const Problem& problem,
                                                           std::span<const Kind> kinds) {
  const Points sample = sample_of(cloud.points, problem, kinds);
  const Choice choice = choose(sample, problem, kinds);
  const Model& rough = choice.consensus.model();
  const double noise = choice.consensus.noise(choice.problem);

  const bool thin = sample.size() < cloud.points.size();
  const Indices candidates = near(cloud.points, rough, thin ? kCandidateReach * noise : kInfinity);
  const Points nearby = select(cloud.points, candidates);
  const Points inliers = select(nearby, thin ? near(nearby, rough, kInlierReach * noise) : choice.consensus.inliers);
  const Model start = presented(choice, inliers, cloud.placement.undo(Vector3::Zero()));
  std::optional<Consensus> last = settle(nearby, choice.problem, start, noise);
  if (!last)
    throw std::invalid_argument("the points barely fix the surface. Measure more of it, or fit a simpler kind.");

  std::vector<std::uint8_t> held(cloud.points.size());
  for (const std::uint32_t k : last->inliers) held[candidates[k]] = 1;
  return {*std::move(last), std::move(held)};
}

/// `held` has a flag for each of the cloud's points.
Fit result_of(const Shape& shape, std::span<const Vec3> points, const Cloud& cloud,
              const std::vector<std::uint8_t>& held) {
  Fit out{{shape}, std::vector<std::uint8_t>(points.size())};
  std::ranges::transform(cloud.index, out.inliers.begin(),
                         [&](std::uint32_t i) { return i == Cloud::kMissing ? 0 : held[i]; });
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
  const Cloud cloud(points);
  const std::vector<Kind> kinds = kinds_of(options);
  if (std::ssize(cloud.points) < freedom(kinds[0])) {
    throw std::invalid_argument("too few points: a " + std::string(name(kinds[0])) + " needs at least " +
                                std::to_string(freedom(kinds[0])) + " that are distinct and finite, got " +
                                std::to_string(cloud.points.size()) + ".");
  }

  const auto [last, inliers] = fit_to_all(cloud, problem_of(options, cloud.placement), kinds);

  Shape shape = shape_of(last.estimate, cloud.placement);
  const auto given = options.noise ? std::optional(*options.noise / cloud.placement.scale) : std::nullopt;
  scale_covariance(shape, noise_variance(last, given) * last.widening * correlation_factor(last));
  if (options.radius) set_radius(shape, *options.radius);
  return result_of(shape, points, cloud, inliers);
}

}  // namespace rangeseg
