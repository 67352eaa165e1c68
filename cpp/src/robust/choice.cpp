#include "robust/choice.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <stdexcept>
#include <string>
#include <variant>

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
  if (other && is_nearly_flat(*other, other->inliers)) other = beside_wall(rest, problem, *other);
  if (!other || other->count() < fewest || other->noise(problem) > kMostNoise * wall.noise(problem))
    return std::nullopt;
  return settle(points, problem, other->model(), other->noise(problem));
}

/// Whether a kind with more parameters fits enough better.
bool improves(const Choice& complex, const Choice& simple) {
  // Real surfaces and sensors are never perfect, so beyond being significant, the noise must fall by about 10%; and by
  // half, where the surface is flat to the eye.
  constexpr double kPerPoint = 0.1;
  constexpr double kPerPointIfFlat = 0.7;
  const Consensus& more = complex.consensus;
  const Consensus& less = simple.consensus;
  Indices common;
  std::ranges::set_intersection(more.inliers, less.inliers, std::back_inserter(common));
  const double gain = !common.empty() && is_nearly_flat(more, common) ? kPerPointIfFlat : kPerPoint;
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

/// The surface of one kind that the user is after. `problem` learns the noise of rounded points.
std::optional<Consensus> find(const Points& points, Problem& problem, bool asked_for) {
  std::optional<Consensus> found = likeliest(points, problem);
  if (const std::optional<double> step = found ? rounding_step(*found) : std::nullopt) {
    problem.least_noise = std::max(problem.least_noise, *step / 2);
    found = likeliest(points, problem);
  }
  if (found && asked_for && problem.kind != Kind::plane && is_nearly_flat(*found, found->inliers)) {
    if (std::optional<Consensus> other = beside_wall(points, problem, *found)) return other;
  }
  return found;
}

/// Why the points do not fix the surface; empty if they do.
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
  return {};
}

/// The choice, or the fault of the simplest kind.
std::variant<Choice, std::string_view> attempt(const Points& points, Problem problem, std::span<const Kind> kinds) {
  constexpr int kLeastSpare = 2;  // degrees of freedom, for a kind to show that it fits better than a simpler one
  std::optional<Choice> best;
  std::string_view first_fault;
  for (const Kind kind : kinds) {
    problem.kind = kind;
    if (std::ssize(points) < freedom(kind) + (best ? kLeastSpare : 0)) break;
    std::optional<Consensus> found = find(points, problem, kinds.size() == 1 || problem.radius);
    if (const std::string_view fault = fault_of(points, problem, found); !found || !fault.empty()) {
      if (first_fault.empty()) first_fault = fault;
    } else if (Choice next{problem, *std::move(found)}; !best || improves(next, *best)) {
      best = std::move(next);
    }
  }
  if (best) return *std::move(best);
  return first_fault.empty() ? "they are too few." : first_fault;
}

/// Whether points fit a surface far more closely than they fit their own centroid.
bool is_surface(const Points& points, const Problem& problem, std::span<const Kind> kinds) {
  constexpr double kThickest = 0.15;
  const auto result = attempt(points, problem, kinds);
  const auto* choice = std::get_if<Choice>(&result);
  if (choice == nullptr) return false;
  const Vector3 middle = centroid(points);
  double spread = 0;
  for (const Vector3& point : points) spread += (point - middle).squaredNorm() / static_cast<double>(points.size());
  return choice->consensus.variance < square(kThickest) * spread;
}

}  // namespace

Points sample_of(const Points& points, const Problem& problem, std::span<const Kind> kinds) {
  constexpr std::size_t kSample = 1024;
  constexpr double kNearRepeat = 1e-3;  // of the working unit; a thirtieth of the usual spacing of such a sample
  Points sample = spaced(thinned(points, kSample), kNearRepeat);
  Crowd crowd = crowd_of(sample);
  if (crowd.members.empty() || std::ssize(crowd.rest) <= freedom(kinds.back())) return sample;
  return is_surface(crowd.members, problem, kinds) ? std::move(sample) : std::move(crowd.rest);
}

Choice choose(const Points& points, const Problem& problem, std::span<const Kind> kinds) {
  auto result = attempt(points, problem, kinds);
  if (const auto* fault = std::get_if<std::string_view>(&result)) {
    const std::string shape(kinds.size() == 1 ? name(kinds[0]) : "surface");
    throw std::invalid_argument("the points do not fix a " + shape + ": " + std::string(*fault));
  }
  return std::get<Choice>(std::move(result));
}

}  // namespace rangeseg::robust
