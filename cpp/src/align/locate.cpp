#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "align/evidence.hpp"
#include "align/search.hpp"
#include "base/statistics.hpp"
#include "base/threads.hpp"

namespace rangeseg {
namespace {

using namespace align;
using Bodies = std::vector<const Body*>;

constexpr int kScenePoints = 400'000;
/// In diameters of the largest shape. A longer face, such as a table, belongs to no known object.
constexpr float kLongestFace = 1.5F;
/// In Kinect scans of household things, true finds seldom score less, and like-sized strangers seldom more.
constexpr float kLeastScore = 0.6F;
constexpr int kRounds = 3;
/// Of each round, for a library of up to kFullEffortBodies.
constexpr Effort kRound = {.references = 100, .refined = 200, .kept = 50, .kept_in_place = 3};
/// With more bodies, the references for each fall as the root of their number, so the time grows as that root.
constexpr double kFullEffortBodies = 20;
/// For the other poses of one find.
constexpr Effort kSecondLook = {.references = 48, .refined = 24, .kept = 8, .kept_in_place = 8};

const Body& largest(const Bodies& bodies) { return *std::ranges::max(bodies, {}, &Body::spacing); }

/// With a level near each spacing that a body has.
Pyramid pyramid_for(const Bodies& bodies, const Oriented& points, const Returns& scan, int threads) {
  const float rounding = std::numbers::sqrt2_v<float>, least = std::ranges::min(bodies, {}, &Body::spacing)->spacing;
  auto coarsest = static_cast<float>(median_of(bodies, [](const Body* body) { return body->spacing; }).value_or(0));
  while (coarsest * rounding < largest(bodies).spacing) coarsest *= 2;
  return {points, Body::kFinest * least / rounding, least, coarsest, scan.sight, false, threads};
}

struct Candidate {
  int body = 0;
  Rigid pose;
  float score = 0;
  /// How many of the scene's points it explains, and some of their samples.
  float points = 0;
  std::vector<const Sample*> explained;
};

/// Refines a hypothesis, and scores it by fill^3 (1 - 3 free) sqrt(seen).
///
/// Fill is how much the shape explains of the faces that it touches. Without it, a small box is found in every corner
/// of a large one. Occlusion lowers only `seen`, so that counts least.
Candidate examined(const Hypothesis& hypothesis, const Body& body, const Pyramid& scene) {
  const Overlay overlay(body.pyramid, scene, body.spacing / 2);
  Candidate candidate;
  candidate.body = hypothesis.body;
  candidate.pose = overlay.refined(hypothesis.pose, {.samples = 250, .steps = 4, .slack = body.spacing / 4});
  const Tally tally = overlay.tally(candidate.pose, kJudgedSamples);
  // With no viewpoint all of a mesh counts as exposed, though one side of it may be all that was scanned.
  const float sides = scene.sight() == nullptr && body.pyramid.sight() == nullptr ? 2 : 1;
  const float ceiling = (1 - kFreePenalty * tally.free()) * std::sqrt(std::min(1.0F, sides * tally.seen()));
  if (!(ceiling >= kLeastScore)) return candidate;

  // Where noise reaches across the whole shape, anything agrees with it.
  const std::vector<Contact> contacts = overlay.contacts(candidate.pose, kJudgedSamples / 3);
  const double variance = median_of(contacts, std::mem_fn(&Contact::variance)).value_or(0);
  if (square(kDeviations) * variance > square(body.ball.radius)) return candidate;

  const Evidence evidence(body, candidate.pose, scene, body.spacing / 2);
  std::vector<bool> touched(evidence.faces());
  for (const Contact& met : contacts) touched[met.other->face] = true;
  float labelled = 0, filled = 0;
  for (int face = 0; face < evidence.faces(); ++face) {
    const Account account = touched[face] ? evidence.account_of(face, candidate.explained) : Account();
    candidate.points += account.explained;
    if (face == 0 || account.explained == 0) continue;
    labelled += account.explained;
    filled += square(account.explained) / std::max(account.explained, account.all - account.excused);
  }
  const float fill = labelled > 0 ? filled / labelled : 1;
  candidate.score = ceiling * fill * fill * fill;
  return candidate;
}

/// The candidates so far, and those that are chosen from them.
class Selection {
 public:
  Selection(const Bodies& bodies, const Pyramid& scene) : bodies_(bodies), scene_(scene) {}

  [[nodiscard]] const std::vector<Candidate>& chosen() const { return chosen_; }
  [[nodiscard]] const Evidence& cover(std::size_t k) const { return covers_[k]; }
  [[nodiscard]] bool explains(const Sample& sample) const {
    return std::ranges::any_of(covers_, [&](const Evidence& cover) { return cover.explains(sample); });
  }

  /// Chooses anew, in the order of score times points explained, or a small shape would win inside a larger object.
  void offer(std::span<const Hypothesis> hypotheses, int threads) {
    const std::size_t first = pool_.size();
    pool_.resize(first + hypotheses.size());
    parallel_for(threads, static_cast<int>(hypotheses.size()),
                 [&](int k) { pool_[first + k] = examined(hypotheses[k], *bodies_[hypotheses[k].body], scene_); });
    std::erase_if(pool_, [](const Candidate& c) { return !(c.score >= kLeastScore); });
    std::ranges::stable_sort(pool_, std::greater(), [](const Candidate& c) { return c.score * c.points; });
    chosen_.clear();
    covers_.clear();
    for (const Candidate& next : pool_) {
      if (!has_its_own_points(next)) continue;
      chosen_.push_back(next);
      covers_.emplace_back(*bodies_[next.body], next.pose, scene_, bodies_[next.body]->spacing);
    }
  }

 private:
  [[nodiscard]] bool has_its_own_points(const Candidate& candidate) const {
    constexpr std::size_t kProbes = 40;
    // Objects that touch share a rim.
    constexpr float kMostShared = 0.3F;
    float all = 0, shared = 0;
    for (std::size_t k = 0; k < candidate.explained.size(); k += candidate.explained.size() / kProbes + 1) {
      all += candidate.explained[k]->count;
      if (explains(*candidate.explained[k])) shared += candidate.explained[k]->count;
    }
    return shared < kMostShared * all;
  }

  const Bodies& bodies_;
  const Pyramid& scene_;
  std::vector<Candidate> pool_;
  std::vector<Candidate> chosen_;
  std::vector<Evidence> covers_;
};

/// Each round votes from the points that are still unexplained, which also finds further copies of a part.
void search_in_rounds(const Bodies& bodies, const Pyramid& scene, Selection& selection, int threads) {
  Effort effort = kRound;
  effort.references = static_cast<int>(
      std::ceil(kRound.references * std::sqrt(std::min(1.0, kFullEffortBodies / static_cast<double>(bodies.size())))));
  const auto is_unexplained = [&](const Sample& sample) { return !selection.explains(sample); };
  std::vector<Hypothesis> tried;
  for (int round = 0; round < kRounds; ++round) {
    const std::vector<Hypothesis> found = search(bodies, scene, is_unexplained, effort, tried, threads);
    tried.insert(tried.end(), found.begin(), found.end());
    selection.offer(found, threads);
  }
}

/// A nearly symmetric object has several good poses, and the first that was found need not be the best.
void try_other_poses(const Bodies& bodies, const Pyramid& scene, Selection& selection, int threads) {
  std::vector<std::vector<Hypothesis>> found(selection.chosen().size());
  parallel_for(threads, static_cast<int>(found.size()), [&](int k) {
    const int body = selection.chosen()[k].body;
    const auto is_its_own = [&](const Sample& sample) { return selection.cover(k).explains(sample); };
    found[k] = search({&bodies[body], 1}, scene, is_its_own, kSecondLook, {}, 1);
    for (Hypothesis& hypothesis : found[k]) hypothesis.body = body;
  });
  std::vector<Hypothesis> all;
  for (const std::vector<Hypothesis>& some : found) all.insert(all.end(), some.begin(), some.end());
  selection.offer(all, threads);
}

}  // namespace

std::vector<Find> locate(std::span<const KnownShape> shapes, const Scan& scan, int threads) {
  if (shapes.empty()) return {};
  const Wakefulness awake(threads);
  Bodies bodies;
  for (const KnownShape& shape : shapes) bodies.push_back(&shape.body());
  const Returns& returns = scan.returns();
  const Oriented points = returns.oriented(kScenePoints, threads, kLongestFace * 2 * largest(bodies).ball.radius);
  const Pyramid scene = pyramid_for(bodies, points, returns, threads);
  Selection selection(bodies, scene);
  search_in_rounds(bodies, scene, selection, threads);
  try_other_poses(bodies, scene, selection, threads);
  std::vector<Candidate> chosen = selection.chosen();
  std::ranges::stable_sort(chosen, std::greater(), &Candidate::score);

  std::vector<Find> finds(chosen.size());
  std::vector<std::vector<int>> explained(chosen.size());
  parallel_for(threads, static_cast<int>(chosen.size()), [&](int k) {
    const Body& body = *bodies[chosen[k].body];
    const Overlay finest(body.pyramid, scene, Body::kFinest * body.spacing);
    const Rigid pose =
        finest.refined(chosen[k].pose, {.samples = 2500, .steps = 5, .slack = finest.moving().spacing() / 2});
    finds[k] = {static_cast<std::size_t>(chosen[k].body), to_pose(pose, body.anchor, returns.anchor), chosen[k].score};
    const Evidence evidence(body, pose, scene, body.spacing / 2);
    for (int i = 0; i < std::ssize(points.samples); ++i)
      if (evidence.explains(points.samples[i])) explained[k].push_back(i);
  });
  std::vector<int> owners(returns.points.size());
  for (int k = static_cast<int>(finds.size()); k > 0; --k)
    for (const int i : explained[k - 1]) owners[points.sources[i]] = k;
  owners = returns.spread(std::move(owners), points, threads);
  for (std::uint32_t k = 0; k < owners.size(); ++k)
    if (owners[k] > 0) finds[owners[k] - 1].members.push_back(k);
  // Better finds may have taken all the points of one.
  std::erase_if(finds, [](const Find& find) { return find.members.empty(); });
  return finds;
}

}  // namespace rangeseg
