#include "robust/choice.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <stdexcept>
#include <string>
#include <variant>

#include "robust/diagnosis.hpp"
#include "robust/finding.hpp"
#include "robust/subsets.hpp"

namespace rangeseg::robust {
namespace {

/// But for the few that a cut-off takes or leaves by chance.
bool holds_as_many(const Consensus& a, const Consensus& b) { return a.count() >= 0.9 * b.count(); }

/// Whether a face overrules the average that holds it, though that is of another kind.
bool overrules(const Points& points, const Choice& face, const Choice& average) {
  // The facets of a tessellated curve are smaller, and fewer points than this cannot show that they cover an area.
  constexpr int kMostFaces = 10;
  constexpr int kFewest = 32;
  const Consensus& part = face.consensus;
  return part.count() >= std::max(kFewest, average.consensus.count() / kMostFaces) &&
         (face.problem.kind == Kind::plane || !is_nearly_flat(part, part.inliers)) &&
         is_face(points, face.problem, part, average.consensus);
}

/// Whether a cylinder or cone fits as well as one that it does not contain. Two rings of a bore or countersink, or
/// a narrow band of one, lie on a sphere too, but nobody measures a sphere in that way.
bool ties(const Choice& axial, const Choice& other) {
  const Consensus& a = axial.consensus;
  const Consensus& b = other.consensus;
  if (!is_ruled(axial.problem.kind) || contains(axial.problem.kind, other.problem.kind)) return false;
  if (!holds_as_many(a, b) || is_nearly_flat(a, a.inliers)) return false;
  // On two rings the surfaces have different normals, and so see different shares of noise that has a direction.
  constexpr double kMostNoiseOnRings = 4;
  constexpr double kMostNoise = 1.1;
  const Profile profile = profile_of(axial.problem, a);
  const double most = profile == Profile::unseen ? kMostNoiseOnRings : kMostNoise;
  return profile != Profile::bent && a.noise(axial.problem) < most * b.noise(other.problem);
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
  constexpr double kPerParameter = 3;
  const int added = complex.problem.parameters() - simple.problem.parameters();
  const double evidence = more.evidence(complex.problem) - less.evidence(simple.problem);
  // A quadric is no flawed torus, so between those two the evidence alone decides.
  if (!is_quadric(simple.problem.kind) && more.noise(complex.problem) < less.noise(simple.problem)) {
    return evidence > kPerParameter * added;
  }
  // A general quadric can pass through any two planes, so holding more points is no merit of its own.
  if (complex.problem.kind == Kind::quadric &&
      std::log(less.noise(simple.problem) / more.noise(complex.problem)) < gain) {
    return false;
  }
  return evidence > std::max(gain * less.count(), kPerParameter * added);
}

/// Whether a kind should replace a simpler one.
bool replaces(const Points& points, Choice complex, const Choice& simple) {
  if (overrules(points, simple, complex)) return false;
  if (overrules(points, complex, simple)) return true;
  if (ties(complex, simple)) return true;
  if (is_section(points, complex.consensus, simple.consensus)) return false;
  if (complex.problem.kind != Kind::quadric && is_section(points, simple.consensus, complex.consensus)) return true;
  // Rounding that one kind has found binds another too, unless that fits all the levels.
  if (complex.consensus.count() < simple.consensus.count()) {
    complex.problem.least_noise = std::max(complex.problem.least_noise, simple.problem.least_noise);
  }
  return improves(complex, simple);
}

/// The search for a simpler kind may have missed the surface that a richer one then found, so each starts from that.
Choice simplified(const Points& points, Choice choice, std::span<const Kind> kinds) {
  for (const Kind kind : kinds) {
    if (kind == Kind::plane || !contains(choice.problem.kind, kind)) continue;
    Problem problem = choice.problem;
    problem.kind = kind;
    const std::optional<Consensus> found =
        settle(points, problem, problem.conformed(choice.consensus.model()), choice.consensus.noise(problem));
    if (!found || !holds_as_many(*found, choice.consensus) || !fault_of(points, problem, found).empty()) continue;
    if (Choice simple{problem, *found}; !replaces(points, choice, simple)) return simple;
  }
  return choice;
}

/// The choice, or the fault of the simplest kind.
std::variant<Choice, std::string_view> attempt(const Points& points, const Problem& given,
                                               std::span<const Kind> kinds) {
  constexpr int kLeastSpare = 2;  // degrees of freedom, for a kind to show that it fits better than a simpler one
  const bool is_named = kinds.size() == 1 || given.radius;
  std::optional<Choice> best;
  std::string_view first_fault;
  for (const Kind kind : kinds) {
    Problem problem = given;
    problem.kind = kind;
    if (std::ssize(points) < problem.fewest_points() + (best ? kLeastSpare : 0)) break;
    // A torus is slow to find, and slower to settle on a simpler surface, which does not fix it.
    if (best && !is_quadric(kind) && leaves_only_noise(points, best->consensus)) continue;
    std::optional<Consensus> found = find(points, problem);
    if (found && problem.outliers && is_named && kind != Kind::plane && is_nearly_flat(*found, found->inliers)) {
      if (std::optional<Consensus> other = beside_wall(points, problem, *found)) found = std::move(other);
    }
    const auto leads = [&] { return found && (!best || replaces(points, {problem, *found}, *best)); };
    if (best && !leads()) continue;
    if (std::optional<Consensus> face =
            found && problem.outliers ? face_within(points, problem, *found) : std::nullopt) {
      found = std::move(face);
      if (!leads()) continue;
    }
    if (const std::string_view fault = fault_of(points, problem, found); found && fault.empty()) {
      best = Choice{problem, *std::move(found)};
    } else if (first_fault.empty()) {
      first_fault = fault;
    }
  }
  if (best) return simplified(points, *std::move(best), kinds);
  return first_fault.empty() ? "they are too few." : first_fault;
}

/// Whether points fit a surface far more closely than they fit their own centroid.
bool is_surface(const Points& points, const Problem& problem, std::span<const Kind> kinds) {
  constexpr double kThickest = 0.15;
  const auto result = attempt(points, problem, kinds);
  const auto* choice = std::get_if<Choice>(&result);
  if (choice == nullptr) return false;
  return choice->consensus.variance < square(kThickest) * scatter(points).trace();
}

}  // namespace

Points sample_of(const Points& points, const Problem& problem, std::span<const Kind> kinds) {
  constexpr std::size_t kSample = 1024;
  constexpr double kNearRepeat = 1e-3;  // of the working unit; a thirtieth of the usual spacing of such a sample
  if (!problem.outliers) return thinned(points, kSample);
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
