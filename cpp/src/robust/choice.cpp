#include "robust/choice.hpp"

#include <cmath>
#include <stdexcept>
#include <string>

#include "robust/diagnosis.hpp"
#include "robust/search.hpp"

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

/// A huge sphere or cylinder fits a wall as well as a plane does. What the user is after then lies among the rest.
std::optional<Consensus> beside_wall(const Points& points, const Problem& problem, const Consensus& wall) {
  constexpr double kLeastShare = 0.15;  // of all the points
  constexpr double kMostNoise = 5;      // times the wall's
  const Points rest = select(points, wall.outliers());
  const double fewest = std::max(kLeastShare * static_cast<double>(points.size()), 3.0 * problem.parameters());
  if (static_cast<double>(rest.size()) < fewest) return std::nullopt;
  std::optional<Consensus> other = likeliest(rest, problem);
  if (other && is_nearly_flat(rest, *other)) other = beside_wall(rest, problem, *other);
  if (!other || other->count() < fewest || other->noise(problem) > kMostNoise * wall.noise(problem))
    return std::nullopt;
  return settle(points, problem, other->model(), other->noise(problem));
}

/// Whether a kind with more parameters fits enough better.
bool improves(const Points& points, const Choice& complex, const Choice& simple) {
  // Real surfaces and sensors are never perfect, so beyond being significant, the noise must fall by about 10%; and by
  // half, where the surface is flat to the eye.
  constexpr double kPerPoint = 0.1;
  constexpr double kPerPointIfFlat = 0.7;
  const Consensus& more = complex.consensus;
  const Consensus& less = simple.consensus;
  const double gain = is_nearly_flat(points, more) ? kPerPointIfFlat : kPerPoint;
  // A general quadric can pass through any two planes, so holding more points is no merit of its own.
  if (complex.problem.kind == Kind::quadric &&
      std::log(less.noise(simple.problem) / more.noise(complex.problem)) < gain) {
    return false;
  }
  constexpr double kPerParameter = 3;
  const int added = complex.problem.parameters() - simple.problem.parameters();
  return more.evidence(complex.problem) - less.evidence(simple.problem) >
         std::max(gain * less.count(), kPerParameter * added);
}

}  // namespace

Choice choose(const Points& points, Problem problem, std::span<const Kind> kinds) {
  std::optional<Choice> best;
  std::string fault;
  for (const Kind kind : kinds) {
    problem.kind = kind;
    if (std::ssize(points) < freedom(kind) + (best ? 2 : 0)) break;
    std::optional<Consensus> found = likeliest(points, problem);
    if (const std::optional<double> step = found ? rounding_step(*found) : std::nullopt) {
      problem.least_noise = std::max(problem.least_noise, *step / 2);
      found = likeliest(points, problem);
    }
    if (found && kinds.size() == 1 && kind != Kind::plane && is_nearly_flat(points, *found)) {
      if (std::optional<Consensus> other = beside_wall(points, problem, *found)) found = std::move(other);
    }

    const std::string shape(kinds.size() == 1 ? name(kind) : "surface");
    if (found && kind != Kind::plane && !problem.radius && found->dof > 0 && !is_curved(problem, *found)) {
      fault =
          "the points are flat within their noise, so they fix no " + shape + ". Fit a plane, or measure more of it.";
    } else if (!found || !is_determined(points, problem, *found)) {
      fault =
          "the points do not fix a " + shape +
          ": they are collinear, lie along too few curves, or scatter as widely as they spread. Measure more of it.";
    } else if (Choice next{problem, *std::move(found)}; !best || improves(points, next, *best)) {
      best = std::move(next);
    }
  }
  if (!best) throw std::invalid_argument(fault);
  return *std::move(best);
}

}  // namespace rangeseg::robust
