#include "align/scan_pair.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include "align/search.hpp"
#include "align/sliding.hpp"
#include "base/threads.hpp"

namespace rangeseg::align {
namespace {

/// Several for each of the finest samples.
constexpr int kScanPoints = 100'000;
/// Fewer points than this have no shape to speak of.
constexpr std::size_t kLeastPoints = 100;
/// As many as a known shape has.
constexpr float kVotingSamples = 1500;
/// The samples come small faces first, so these hold most of what tells poses apart.
constexpr TableSize kTable = {.firsts = 500, .pairs = 250};
/// The larger scan may have the square of this times as many samples.
constexpr float kMostRatio = 4;
constexpr Effort kSearch = {.references = 300, .refined = 64, .kept = 12, .kept_in_place = 12};
/// A rough pose with less than this share of the best one's support is no rival to it.
constexpr float kFarBehind = 0.35F;
/// In spacings: the level on which a guess is first refined.
constexpr float kCoarsest = 4;

float whole(const Tally& tally) { return tally.averted.weight() + tally.exposed.weight(); }
float share(const Tally& tally) { return tally.agreeing.weight() / whole(tally); }

float voting_spacing(const Oriented& points) {
  constexpr float kProbes = 8 * kVotingSamples;
  Samples some;
  for (std::size_t k = 0; k < points.samples.size(); ++k)
    if (uniform(k) * static_cast<float>(points.samples.size()) < kProbes) some.push_back(points.samples[k]);
  float spacing = 2 * ball_round(some).radius / Body::kSpacingsAcross;
  for (int step = 0; step < 3 && std::isnormal(spacing); ++step)
    spacing *= std::sqrt(static_cast<float>(thinned(some, spacing).size()) / kVotingSamples);
  return std::max(spacing, 2 * points.pitch);
}

}  // namespace

float Trial::overlap() const { return std::max(share(forth), share(back)); }
float Trial::intrusion() const { return std::max(forth.intruding / whole(forth), back.intruding / whole(back)); }

float Trial::conflict() const {
  const float intruding = forth.intruding + back.intruding;
  return intruding > 0 ? intruding / (intruding + forth.agreeing.weight() + back.agreeing.weight()) : 0;
}

float Trial::score() const {
  // That of a wrong pose, and of a right one in the cleanest scans.
  constexpr float kChanceConflict = 0.25F, kLeastConflict = 0.003F;
  return (share(forth) + share(back)) * std::log(kChanceConflict / (conflict() + kLeastConflict));
}

ScanPair::ScanPair(const Returns& source, const Returns& target, Inversion inversion, int threads) {
  const std::array<const Returns*, 2> scans = {&source, &target};
  std::array<Oriented, 2> points;
  std::array<float, 2> spacings = {};
  parallel_for(threads, 2, [&](int k) {
    points[k] = scans[k]->oriented(kScanPoints, 1);
    if (points[k].samples.size() >= kLeastPoints) spacings[k] = voting_spacing(points[k]);
  });
  for (int k = 0; k < 2; ++k) {
    if (!std::isnormal(square(spacings[k])))
      throw std::invalid_argument(std::string("The ") + (k == 0 ? "source" : "target") + " shows too little surface.");
  }
  for (Sample& sample : points[source.knows_sides ? 1 : 0].samples)
    if (inversion == Inversion::all || (inversion == Inversion::largest_face && sample.face == 1))
      sample = flipped(sample);
  sought_ = spacings[0] <= spacings[1] ? 0 : 1;
  spacing_ = std::max(spacings[sought_], spacings[1 - sought_] / kMostRatio);
  ratio_ = spacings[1 - sought_] / spacing_;
  parallel_for(threads, 2, [&](int k) {
    Pyramid pyramid(points[k], Body::kFinest * spacing_, spacing_, kCoarsest * spacing_, scans[k]->sight, true, 1);
    const Ball ball = ball_round(pyramid.at(spacing_).samples());
    bodies_[k] = std::make_unique<Body>(std::move(pyramid), spacing_, ball, scans[k]->anchor, kTable);
  });
}

std::vector<Rigid> ScanPair::search(int effort, int threads) const {
  const Effort scaled = {.references = effort * static_cast<int>(kSearch.references * ratio_),
                         .refined = effort * kSearch.refined,
                         .kept = effort * kSearch.kept,
                         .kept_in_place = effort * kSearch.kept_in_place};
  const Body* sought = bodies_[sought_].get();
  std::vector<Rigid> poses;
  const std::vector<Hypothesis> found =
      align::search({&sought, 1}, bodies_[1 - sought_]->pyramid, everyone, scaled, {}, threads);
  for (const Hypothesis& next : found)
    if (next.support > kFarBehind * found.front().support)
      poses.push_back(sought_ == 0 ? next.pose : next.pose.inverse());
  return poses;
}

Rigid ScanPair::refined(Rigid pose, bool is_guess) const {
  for (int spacings = is_guess ? kCoarsest : 1; spacings >= 1; spacings /= 2) {
    const Overlay overlay = forth(static_cast<float>(spacings));
    pose = overlay.refined(pose, {.samples = 400, .steps = 5, .slack = overlay.moving().spacing()});
  }
  return forth(0.5F).refined(pose, {.samples = 800, .steps = 5, .slack = spacing_ / 4});
}

Trial ScanPair::judged(const Rigid& pose, int samples) const {
  const Overlay back(bodies_[1]->pyramid, bodies_[0]->pyramid, spacing_ / 2);
  return {pose, forth(0.5F).tally(pose, samples), back.tally(pose.inverse(), samples)};
}

std::vector<Rigid> ScanPair::spun(const Rigid& pose, int threads) const {
  constexpr int kSteps = 36, kSamples = 300;
  constexpr std::size_t kKept = 4;
  const std::vector<Rigid> turns = LoosestMotion(forth(0.5F).contacts(pose, 10 * kSamples)).turns(kSteps);
  std::vector<Trial> trials(turns.size());
  parallel_for(threads, static_cast<int>(turns.size()), [&](int k) {
    trials[k] =
        judged(forth(1).refined(turns[k] * pose, {.samples = kSamples / 2, .steps = 4, .slack = spacing_}), kSamples);
  });
  std::erase_if(trials, [](const Trial& trial) { return !(trial.score() > 0); });
  std::ranges::stable_sort(trials, std::greater(), &Trial::score);
  std::vector<Rigid> poses;
  for (const Trial& trial : trials) {
    const auto is_other = [&](const Rigid& kept) { return differ(kept, trial.pose); };
    if (poses.size() < kKept && is_other(pose) && std::ranges::all_of(poses, is_other)) poses.push_back(trial.pose);
  }
  return poses;
}

}  // namespace rangeseg::align
