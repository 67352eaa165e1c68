#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>
#include <string>

#include "align/pose_covariance.hpp"
#include "align/search.hpp"
#include "align/targets.hpp"
#include "align/tune.hpp"
#include "base/threads.hpp"

namespace rangeseg {
namespace {

using namespace align;

constexpr int kScanPoints = 100'000;
/// Fewer points than this have no shape to speak of.
constexpr std::size_t kLeastPoints = 100;

std::string percent(double share) { return std::to_string(std::lround(100 * share)) + "%"; }

/// The spacing at which a scan has about as many samples as a known shape.
float voting_spacing(const Oriented& points) {
  const float kSamples = T("samples", 1500);
  constexpr std::size_t kProbes = 12'000;
  Samples some;
  for (const int k : drawn(std::vector<float>(std::min(points.samples.size(), kProbes), 1)))
    some.push_back(points.samples[k * points.samples.size() / std::min(points.samples.size(), kProbes)]);
  float spacing = 2 * ball_round(some).radius / Body::kSpacingsAcross;
  for (int step = 0; step < 3 && std::isnormal(spacing); ++step)
    spacing *= std::sqrt(static_cast<float>(thinned(some, spacing).size()) / kSamples);
  return std::max(spacing, 2 * points.pitch);
}

float whole(const Tally& tally) { return tally.averted.weight() + tally.exposed.weight(); }
float share(const Tally& tally) { return tally.agreeing.weight() / whole(tally); }

/// A pose, judged both ways.
struct Trial {
  Rigid pose;
  Tally forth;
  Tally back;

  [[nodiscard]] float overlap() const { return std::max(share(forth), share(back)); }
  /// Of the surface that the other scan can judge, the share that it contradicts.
  [[nodiscard]] float conflict() const {
    const float intruding = forth.intruding + back.intruding;
    return intruding > 0 ? intruding / (intruding + forth.agreeing.weight() + back.agreeing.weight()) : 0;
  }
  /// Like a log-likelihood: each sample that agrees says the more, the fewer are contradicted.
  [[nodiscard]] float score() const {
    /// Of a wrong pose, and of a right one in the cleanest scans.
    constexpr float kChanceConflict = 0.25F, kLeastConflict = 0.003F;
    return (share(forth) + share(back)) * std::log(kChanceConflict / (conflict() + kLeastConflict));
  }
};

/// Two scans, sampled alike.
class ScanPair {
 public:
  ScanPair(const Returns& source, const Returns& target, int threads) : threads_(threads) {
    const std::array<const Returns*, 2> scans = {&source, &target};
    std::array<Oriented, 2> points;
    std::array<float, 2> spacings = {};
    parallel_for(threads, 2, [&](int k) {
      points[k] = scans[k]->oriented(kScanPoints, 1);
      spacings[k] = points[k].samples.size() < kLeastPoints ? 0 : voting_spacing(points[k]);
      if (!std::isnormal(square(spacings[k])))
        throw std::invalid_argument(std::string("The ") + (k == 0 ? "source" : "target") + " shows too little surface.");
    });
    // The smaller scan is sought in the larger, whose samples may be up to 16 times as many.
    sought_ = spacings[0] <= spacings[1] ? 0 : 1;
    spacing_ = std::max(spacings[sought_], spacings[1 - sought_] / 4);
    area_ratio_ = square(spacings[1 - sought_] / spacing_);
    parallel_for(threads, 2, [&](int k) {
      Pyramid pyramid(points[k], Body::kFinest * spacing_, spacing_, scans[k]->sight, true, 1);
      const Ball ball = ball_round(pyramid.at(spacing_).samples());
      bodies_[k].emplace(std::move(pyramid), spacing_, ball, scans[k]->anchor, T("firsts", 600));
    });
  }

  [[nodiscard]] std::vector<Rigid> search() const {
    const Effort effort = {static_cast<int>(T("rrefs", 300) * std::sqrt(area_ratio_)), (int)T("rrefined", 100), (int)T("rkept", 16), (int)T("rkept", 16)};
    const Body* sought = &*bodies_[sought_];
    std::vector<Rigid> poses;
    for (const Hypothesis& found : align::search({&sought, 1}, bodies_[1 - sought_]->pyramid, everyone, effort, {}, threads_))
      poses.push_back(sought_ == 0 ? found.pose : found.pose.inverse());
    return poses;
  }

  [[nodiscard]] Trial judged(const Rigid& pose) const {
    const int count = T("rn", 2000);
    return {pose, forth(spacing_ / 2).tally(pose, count), back(spacing_ / 2).tally(pose.inverse(), count)};
  }

  [[nodiscard]] Rigid refined(const Rigid& pose) const {
    const Rigid near = forth(spacing_).refined(pose, {.samples = (int)T("rn1", 500), .steps = (int)T("rit1", 6), .slack = spacing_});
    return forth(spacing_ / 2).refined(near, {.samples = (int)T("rn2", 1000), .steps = (int)T("rit2", 6), .slack = spacing_ / 4});
  }

  [[nodiscard]] bool differ(const Rigid& a, const Rigid& b) const { return gap(a, b, bodies_[0]->ball) > spacing_; }
  [[nodiscard]] float spacing() const { return spacing_; }
  [[nodiscard]] Overlay forth(float spacing) const { return {bodies_[0]->pyramid, bodies_[1]->pyramid, spacing}; }
  [[nodiscard]] Overlay back(float spacing) const { return {bodies_[1]->pyramid, bodies_[0]->pyramid, spacing}; }

 private:
  int threads_;
  int sought_;
  float spacing_;
  float area_ratio_;
  std::array<std::optional<Body>, 2> bodies_;
};

/// Faces of which each holds more of the other's contacts than any third face does, and at least a third of them.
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

#define kLeastOverlap T("overlap", 0.25)
#define kMostConflict T("conflict", 0.125)

Outcome by_surfaces(const ScanPair& scans, const std::vector<Rigid>& starts, int threads) {
  std::vector<Trial> trials(starts.size());
  parallel_for(threads, static_cast<int>(starts.size()), [&](int k) { trials[k] = scans.judged(scans.refined(starts[k])); });
  std::erase_if(trials, [](const Trial& trial) { return !(trial.overlap() > 0); });
  if (trials.empty()) return "The scans do not match: no pose lays one on the other.";
  const float most = std::ranges::max(trials, {}, &Trial::overlap).overlap();
  std::erase_if(trials, [&](const Trial& trial) { return trial.overlap() < std::min(most, kLeastOverlap); });
  std::ranges::stable_sort(trials, std::greater(), &Trial::score);
  const Trial& best = trials.front();

  const Overlay finest = scans.forth(Body::kFinest * scans.spacing());
  Rigid pose = finest.refined(best.pose, {.samples = (int)T("rn3", 4000), .steps = (int)4, .slack = finest.moving().spacing() / 4});
  const float spread = finest.spread(pose);
  pose = finest.refined(pose, {.samples = (int)Overlay::kAll, .steps = (int)T("rit4", 4), .slack = 0, .spread = spread});
  const std::vector<Contact> contacts = finest.contacts(pose);
  std::vector<Contact> agreeing;
  std::ranges::copy_if(contacts, std::back_inserter(agreeing), [](const Contact& c) { return c.agreement() > 0; });
  const double firm = can_slide(agreeing);
  const auto rival = std::ranges::find_if(trials, [&](const Trial& other) { return scans.differ(other.pose, best.pose); });
  if (T("debug", 0) > 0) {
    std::printf("h %.3g ov %.2f cf %.3f sc %.2f firm %.5f spread %.2f n %d", scans.spacing(), best.overlap(), best.conflict(), best.score(), firm, spread, (int)contacts.size());
    if (rival != trials.end()) std::printf(" | ov %.2f cf %.3f sc %.2f ", rival->overlap(), rival->conflict(), rival->score());
    std::fflush(stdout);
  }
  if (best.overlap() < kLeastOverlap)
    return "The scans do not match: at best " + percent(best.overlap()) + " of one lies on the other, and a quarter must.";
  if (best.conflict() > kMostConflict)
    return "The scans do not match: at best " + percent(best.conflict()) +
           " of what they share lies in space that the other saw to be empty.";
  if (firm > 0)
    return "The scans do not fix the motion: the surfaces that they share can slide or spin along each other.";
  if (rival != trials.end() && rival->score() > T("rival", 0.8) * best.score())
    return "The scans do not fix the motion: two different poses fit about equally well. Give a guess to choose one.";

  double squares = 0;
  for (const Contact& contact : agreeing) squares += square(contact.residual());
  return Solution{pose, pose_covariance(contacts, spread, scans.spacing()), paired_faces(contacts), best.overlap(),
                  std::sqrt(squares / static_cast<double>(agreeing.size()))};
}

/// The surfaces' pose if it bears the spheres out, since it rests on more points; else the spheres' own.
Solution by_targets(const ScanPair& scans, const TargetFit& fit, int threads) {
  const Outcome outcome = by_surfaces(scans, {fit.pose}, threads);
  const auto* surfaces = std::get_if<Solution>(&outcome);
  Solution solution = surfaces != nullptr && gap(surfaces->pose, fit.pose, fit.ball) < fit.tolerance
                          ? *surfaces
                          : Solution{fit.pose, fit.covariance, paired_faces(scans.forth(0).contacts(fit.pose)),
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
  std::vector<Rigid> starts;
  if (guess) starts.push_back(to_rigid(*guess, from.anchor, to.anchor));
  const ScanPair scans(from, to, threads);

  std::vector<TargetFit> fits = fit_targets(from, to);
  std::erase_if(fits, [&](const TargetFit& fit) {
    const Trial trial = scans.judged(fit.pose);
    return std::max(trial.forth.intruding / whole(trial.forth), trial.back.intruding / whole(trial.back)) > kMostConflict;
  });
  if (fits.size() == 1) return reported(by_targets(scans, fits.front(), threads), from.anchor, to.anchor);

  if (!guess) {
    starts = scans.search();
    for (const TargetFit& fit : fits) starts.push_back(fit.pose);
  }
  const Outcome outcome = by_surfaces(scans, starts, threads);
  if (const auto* reason = std::get_if<std::string>(&outcome)) throw std::invalid_argument(*reason);
  return reported(std::get<Solution>(outcome), from.anchor, to.anchor);
}

}  // namespace rangeseg
