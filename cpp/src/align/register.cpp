#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>
#include <string>
#include <variant>

#include "align/pose_covariance.hpp"
#include "align/scan_pair.hpp"
#include "align/sliding.hpp"
#include "align/targets.hpp"
#include "base/threads.hpp"

namespace rangeseg {
namespace {

using namespace align;

/// Less overlap than this can be had by chance, from a floor and a wall.
constexpr float kLeastOverlap = 0.25F;
/// Things that moved, and a depth camera's distortion, stay under this.
constexpr float kMostConflict = 0.125F;
/// Another pose that scores this share of the best leaves the motion in doubt.
constexpr float kRival = 0.8F;
/// How many times as hard to search before refusing.
constexpr int kSecondEffort = 4;

std::string percent(double share) { return std::to_string(std::lround(100 * share)) + "%"; }

/// Pairs the faces that share most contacts first. Those must be at least a third of either's.
std::vector<std::array<int, 2>> paired_faces(std::span<const Contact> contacts) {
  constexpr int kLeastContacts = 4;
  std::map<std::array<int, 2>, int> shared;
  std::array<std::map<int, int>, 2> totals;
  for (const Contact& contact : contacts) {
    ++totals[0][contact.own->face];
    ++totals[1][contact.other->face];
    if (contact.own->face > 0 && contact.other->face > 0 && contact.agreement() > 0)
      ++shared[{contact.own->face, contact.other->face}];
  }
  std::vector<std::pair<std::array<int, 2>, int>> ranked(shared.begin(), shared.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.second; });
  std::vector<std::array<int, 2>> pairs;
  for (const auto& [faces, count] : ranked) {
    const int own = totals[0][faces[0]], other = totals[1][faces[1]];
    if (count < kLeastContacts || std::min(own, other) == 0 || 3 * count < std::max(own, other)) continue;
    pairs.push_back(faces);
    totals[0][faces[0]] = totals[1][faces[1]] = 0;
  }
  std::ranges::sort(pairs);
  return pairs;
}

/// A pose between the anchors, with the covariance of a small motion about the target's.
struct Solution {
  Rigid pose;
  Matrix<6> covariance;
  std::vector<std::array<int, 2>> pairs;
  double overlap;
  double rms;
};

/// A solution, or why there is none.
using Outcome = std::variant<Solution, std::string>;

/// The best first. Those with too little overlap are left out, unless all have.
std::vector<Trial> ranked(std::vector<Trial> trials) {
  float most = 0;
  for (const Trial& trial : trials) most = std::max(most, trial.overlap());
  std::erase_if(trials, [&](const Trial& trial) { return !(trial.overlap() >= std::min(most, kLeastOverlap)); });
  std::ranges::stable_sort(trials, std::greater(), &Trial::score);
  return trials;
}

std::vector<Trial> trials_of(const ScanPair& scans, const std::vector<Rigid>& starts, bool is_guess, int threads) {
  std::vector<Trial> trials(starts.size());
  parallel_for(threads, static_cast<int>(starts.size()),
               [&](int k) { trials[k] = scans.judged(scans.refined(starts[k], is_guess)); });
  return ranked(std::move(trials));
}

float best_score(const std::vector<Trial>& trials) {
  return trials.empty() || trials.front().overlap() < kLeastOverlap ? 0 : std::max(0.0F, trials.front().score());
}

Outcome by_surfaces(const ScanPair& scans, const std::vector<Trial>& trials) {
  const double overlap = trials.empty() ? 0 : trials.front().overlap();
  if (overlap < kLeastOverlap)
    return "The scans do not match: at best " + percent(overlap) + " of one lies on the other, and a quarter must.";
  const Trial& best = trials.front();
  if (best.conflict() > kMostConflict) {
    return "The scans do not match: at best " + percent(best.conflict()) +
           " of what they share lies in space that the other saw to be empty.";
  }

  const Overlay finest = scans.forth(Body::kFinest);
  Rigid pose = finest.refined(best.pose, {.samples = 3000, .steps = 4, .slack = finest.moving().spacing() / 4});
  const float spread = finest.spread(pose);
  pose = finest.refined(pose, {.samples = Overlay::kAll, .steps = 5, .spread = spread});
  const std::vector<Contact> contacts = finest.contacts(pose);
  std::vector<Contact> agreeing;
  std::ranges::copy_if(contacts, std::back_inserter(agreeing), [](const Contact& c) { return c.agreement() > 0; });
  if (LoosestMotion(agreeing).is_free())
    return "The scans do not fix the motion: the surfaces that they share can slide or spin along each other.";
  const auto rival =
      std::ranges::find_if(trials, [&](const Trial& other) { return scans.differ(other.pose, best.pose); });
  if (rival != trials.end() && rival->score() > kRival * best.score())
    return "The scans do not fix the motion: two different poses fit about equally well. A guess can choose one.";

  double squares = 0;
  for (const Contact& contact : agreeing) squares += square(contact.residual());
  return Solution{pose, pose_covariance(contacts, spread, scans.spacing()), paired_faces(contacts), overlap,
                  std::sqrt(squares / static_cast<double>(agreeing.size()))};
}

/// The surfaces' pose if it bears the spheres out, since it rests on more points; else the spheres' own.
Solution by_targets(const ScanPair& scans, const TargetFit& fit) {
  const Outcome outcome = by_surfaces(scans, trials_of(scans, {fit.pose}, false, 1));
  const auto* surfaces = std::get_if<Solution>(&outcome);
  Solution solution =
      surfaces != nullptr && gap(surfaces->pose, fit.pose, fit.ball) < fit.tolerance
          ? *surfaces
          : Solution{fit.pose, fit.covariance, paired_faces(scans.forth(Body::kFinest).contacts(fit.pose)),
                     scans.judged(fit.pose).overlap(), fit.rms};
  for (const std::array<int, 2>& spheres : fit.labels) {
    std::erase_if(solution.pairs, [&](const auto& pair) { return pair[0] == spheres[0] || pair[1] == spheres[1]; });
    solution.pairs.push_back(spheres);
  }
  std::ranges::sort(solution.pairs);
  return solution;
}

/// GTSAM's small motion comes before the pose, and turns about the source's origin.
Registration reported(const Solution& solution, const Vector3& from, const Vector3& to) {
  const Matrix<3> back = solution.pose.turn.cast<double>().transpose();
  const Vector3 pivot = from - back * solution.pose.shift.cast<double>();
  Matrix<6> change;
  change << back, Matrix<3>::Zero(), -back.colwise().cross(pivot), back;
  Registration result = {to_pose(solution.pose, from, to), {}, solution.pairs, solution.overlap, solution.rms};
  const Matrix<6> covariance = change * solution.covariance * change.transpose();
  Eigen::Map<Matrix<6>>(result.covariance.data()) = (covariance + covariance.transpose()) / 2;
  return result;
}

}  // namespace

Registration register_scans(const Scan& source, const Scan& target, const std::optional<Pose>& guess, int threads) {
  const Wakefulness awake(threads);
  const Returns &from = source.returns(), &to = target.returns();
  const std::optional<Rigid> near = guess ? std::optional(to_rigid(*guess, from.anchor, to.anchor)) : std::nullopt;
  const ScanPair scans(from, to, Inversion::none, threads);

  std::vector<TargetFit> fits = fit_targets(from, to);
  std::erase_if(fits, [&](const TargetFit& fit) {
    return scans.judged(fit.pose).intrusion() > kMostConflict ||
           (near && gap(fit.pose, *near, fit.ball) > fit.ball.radius / 2);
  });
  if (fits.size() == 1) return reported(by_targets(scans, fits.front()), from.anchor, to.anchor);

  const auto tried = [&](const ScanPair& pair, int effort) {
    std::vector<Rigid> starts = near ? std::vector{*near} : pair.search(effort, threads);
    for (const TargetFit& fit : fits) starts.push_back(fit.pose);
    std::vector<Trial> trials = trials_of(pair, starts, near.has_value(), threads);
    if (near || trials.empty()) return trials;
    for (const Trial& trial : trials_of(pair, pair.spun(trials.front().pose, threads), false, threads))
      trials.push_back(trial);
    return ranked(std::move(trials));
  };
  const std::vector<Trial> trials = tried(scans, 1);
  Outcome outcome = by_surfaces(scans, trials);
  float score = best_score(trials);
  const auto try_to_beat = [&](const ScanPair& pair, int effort, float lead) {
    const std::vector<Trial> others = tried(pair, effort);
    if (!(lead * best_score(others) > score)) return;
    outcome = by_surfaces(pair, others);
    score = best_score(others);
  };
  // A refusal stands unless a wider search finds a pose to which the first ones are no rivals.
  if (!near && std::holds_alternative<std::string>(outcome)) try_to_beat(scans, kSecondEffort, kRival);
  if (!from.knows_sides || !to.knows_sides) {
    for (const Inversion inversion : {Inversion::all, Inversion::largest_face})
      try_to_beat(ScanPair(from, to, inversion, threads), 1, 1);
  }
  if (const auto* reason = std::get_if<std::string>(&outcome)) throw std::invalid_argument(*reason);
  return reported(std::get<Solution>(outcome), from.anchor, to.anchor);
}

}  // namespace rangeseg
