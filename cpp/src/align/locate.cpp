#include <algorithm>
#include <cmath>
#include <numeric>

#include "align/evidence.hpp"
#include "align/search.hpp"
#include "align/tune.hpp"
#include "base/statistics.hpp"
#include "base/threads.hpp"

namespace rangeseg {
namespace {

using namespace align;

constexpr int kScenePoints = 400'000;
constexpr int kProbePoints = 60'000;
/// In diameters of the largest shape. A longer face, such as a table, belongs to no known object.
constexpr float kLongestFace = 1.5F;

using Bodies = std::vector<const Body*>;

Bodies bodies_of(std::span<const KnownShape> shapes) {
  Bodies bodies;
  for (const KnownShape& shape : shapes) bodies.push_back(&shape.body());
  return bodies;
}

float least_spacing(const Bodies& bodies) { return std::ranges::min(bodies, {}, &Body::spacing)->spacing; }
const Body& largest(const Bodies& bodies) { return *std::ranges::max(bodies, {}, &Body::spacing); }

/// With a level near each spacing that a body has.
Pyramid pyramid_for(const Bodies& bodies, const Oriented& points, const Returns& scan, int threads) {
  auto coarsest = static_cast<float>(median_of(bodies, [](const Body* body) { return body->spacing; }).value_or(0));
  while (coarsest * std::sqrt(2.0F) < largest(bodies).spacing) coarsest *= 2;
  return {points, Body::kFinest * least_spacing(bodies) / std::sqrt(2.0F), coarsest, scan.sight, false, threads};
}

struct Candidate {
  int body;
  Evidence evidence;
  float score;
};

/// Whether a sample of the scene lies on a candidate.
class Cover {
 public:
  Cover(const Body& body, const Rigid& pose, const Pyramid& scene, float spacing)
      : overlay_(scene, body.pyramid, spacing),
        inverse_(pose.inverse()),
        ball_{pose(body.ball.center), body.ball.radius + body.spacing} {}

  bool operator()(const Sample& sample) const {
    return ball_.holds(sample.place) &&
           overlay_.contact(sample, inverse_).agreement() > 0;
  }

 private:
  Overlay overlay_;
  Rigid inverse_;
  Ball ball_;
};

std::vector<Candidate> examined(const std::vector<Hypothesis>& hypotheses, const Bodies& bodies, const Pyramid& scene,
                                int threads) {
  std::vector<Candidate> candidates(hypotheses.size());
  parallel_for(threads, static_cast<int>(hypotheses.size()), [&](int k) {
    const Body& body = *bodies[hypotheses[k].body];
    Evidence evidence = examine(body, hypotheses[k].pose, scene);
    const float ceiling = (1 - T("free", 3) * evidence.free) * std::sqrt(evidence.seen);
    if (ceiling >= T("least", 0.5)) examine_faces(body, scene, evidence);
    const float score = ceiling * square(evidence.fill);
    candidates[k] = {hypotheses[k].body, std::move(evidence), score};
  });
  std::erase_if(candidates, [](const Candidate& c) { return !(c.score >= T("least", 0.5)); });
  return candidates;
}

/// Takes the candidates in the order of their score times the points that they explain, or a small shape would win
/// inside a larger object. Each must have most of those points to itself.
std::vector<Candidate> selected(std::vector<Candidate> candidates, const Bodies& bodies, const Pyramid& scene) {
  std::ranges::stable_sort(candidates, std::greater(), [](const Candidate& c) { return c.score * c.evidence.points; });
  if (T("all", 0) > 0) return candidates;
  std::vector<Candidate> chosen;
  std::vector<Cover> covers;
  for (Candidate& next : candidates) {
    constexpr std::size_t kProbes = 40;
    const std::vector<const Sample*>& explained = next.evidence.explained;
    float all = 0, shared = 0;
    for (std::size_t k = 0; k < explained.size(); k += explained.size() / kProbes + 1) {
      all += explained[k]->count;
      if (std::ranges::any_of(covers, [&](const Cover& cover) { return cover(*explained[k]); })) shared += explained[k]->count;
    }
    if (!(shared < T("shared", 0.3) * all)) continue;
    covers.emplace_back(*bodies[next.body], next.evidence.pose, scene, bodies[next.body]->spacing);
    chosen.push_back(std::move(next));
  }
  return chosen;
}

std::vector<float> usual_chances(const Level& level) {
  std::vector<float> chances = rarities(level.samples());
  for (std::size_t k = 0; k < chances.size(); ++k) chances[k] *= level.samples()[k].weight;
  return chances;
}

}  // namespace

std::vector<Find> locate(std::span<const KnownShape> shapes, const Scan& scan, int threads) {
  if (shapes.empty()) return {};
  const Wakefulness awake(threads);
  const Bodies bodies = bodies_of(shapes);
  const Returns& returns = scan.returns();
  const Oriented points = returns.oriented(kScenePoints, threads, kLongestFace * 2 * largest(bodies).ball.radius);
  const Pyramid scene = pyramid_for(bodies, points, returns, threads);

  std::vector<Candidate> pool, chosen;
  for (int round = 0; round < T("rounds", 3); ++round) {
    const auto unexplained = [&](const Level& level) {
      std::vector<float> chances = usual_chances(level);
      for (const Candidate& found : chosen) {
        const Cover covers(*bodies[found.body], found.evidence.pose, scene, bodies[found.body]->spacing);
        for (std::size_t k = 0; k < chances.size(); ++k)
          if (covers(level.samples()[k])) chances[k] = 0;
      }
      return chances;
    };
    const Effort effort = {(int)T("refs", 100), (int)T("refined", 150), (int)T("kept", 30), (int)T("place", 2)};
    for (Candidate& next : examined(search(bodies, scene, unexplained, effort, round, threads), bodies, scene, threads))
      pool.push_back(std::move(next));
    chosen = selected(pool, bodies, scene);
  }

  // A nearly symmetric object has several good poses, and the vote may have missed the best.
  if (T("polish", 1) > 0) {
  std::vector<std::vector<Candidate>> rivals(chosen.size());
  parallel_for(threads, static_cast<int>(chosen.size()), [&](int k) {
    const Body* body = bodies[chosen[k].body];
    const Cover covers(*body, chosen[k].evidence.pose, scene, body->spacing);
    const auto its_own = [&](const Level& level) {
      std::vector<float> chances = usual_chances(level);
      for (std::size_t i = 0; i < chances.size(); ++i)
        if (!covers(level.samples()[i])) chances[i] = 0;
      return chances;
    };
    const Effort effort = {(int)T("prefs", 48), (int)T("prefined", 24), (int)T("pkept", 8), (int)T("pkept", 8)};
    std::vector<Hypothesis> hypotheses = search({&body, 1}, scene, its_own, effort, 100, 1);
    for (Hypothesis& hypothesis : hypotheses) hypothesis.body = chosen[k].body;
    rivals[k] = examined(hypotheses, bodies, scene, 1);
  });
  for (const auto& some : rivals) pool.insert(pool.end(), some.begin(), some.end());
  chosen = selected(std::move(pool), bodies, scene);
  }
  std::ranges::stable_sort(chosen, std::greater(), &Candidate::score);

  std::vector<Find> finds(chosen.size());
  std::vector<std::vector<int>> covered(chosen.size());
  parallel_for(threads, static_cast<int>(chosen.size()), [&](int k) {
    const Body& body = *bodies[chosen[k].body];
    const Evidence& e = chosen[k].evidence;
    const Overlay finest(body.pyramid, scene, Body::kFinest * body.spacing);
    const Rigid pose = finest.refined(e.pose, T("n5", 2500), T("it5", 5), finest.moving().spacing() / 2);
    finds[k] = {static_cast<std::size_t>(chosen[k].body), to_pose(pose, body.anchor, returns.anchor), chosen[k].score};
    finds[k].debug = {e.tally.all, e.tally.exposed, e.tally.agreeing, e.tally.intruding, e.points, e.excused, e.seen, e.fill};
    const Cover covers(body, pose, scene, body.spacing / 2);
    for (int i = 0; i < std::ssize(points.samples); ++i)
      if (covers(points.samples[i])) covered[k].push_back(i);
  });
  std::vector<bool> taken(points.samples.size());
  for (std::size_t k = 0; k < finds.size(); ++k) {
    for (const int i : covered[k]) {
      if (!taken[i] || T("all", 0) > 0) returns.append_members(points.sources[i], points.step, finds[k].members);
      taken[i] = true;
    }
  }
  return finds;
}

std::vector<std::vector<double>> match_scores(std::span<const KnownShape> shapes, const Scan& probe, int threads) {
  std::vector<std::vector<double>> scores(shapes.size(), std::vector<double>(10));
  if (shapes.empty()) return scores;
  const Bodies bodies = bodies_of(shapes);
  const Oriented points = probe.returns().oriented(kProbePoints, threads);
  const auto total = static_cast<float>(points.samples.size());
  const Pyramid scene = pyramid_for(bodies, points, probe.returns(), threads);
  parallel_for(threads, static_cast<int>(bodies.size()), [&](int k) {
    const Effort effort = {(int)T("mrefs", 48), (int)T("mrefined", 24), (int)T("mkept", 4), (int)T("mkept", 4)};
    for (const Hypothesis& next : search({&bodies[k], 1}, scene, usual_chances, effort, 0, 1)) {
      Evidence e = examine(*bodies[k], next.pose, scene);
      examine_faces(*bodies[k], scene, e);
      const double score = e.points / (total - T("mexc", 0.5) * e.excused) * std::max(0.0F, 1 - T("mfree", 2) * e.tally.intruding / (e.tally.exposed + 1));
      if (score > scores[k][0]) scores[k] = {score, e.tally.all, e.tally.exposed, e.tally.agreeing, e.tally.intruding, e.points, e.excused, e.seen, e.fill, total};
    }
  });
  return scores;
}

}  // namespace rangeseg
