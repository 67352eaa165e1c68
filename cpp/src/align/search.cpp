#include "align/search.hpp"

#include <algorithm>
#include <map>

#include "align/overlay.hpp"
#include "align/tune.hpp"
#include "base/threads.hpp"

namespace rangeseg::align {
namespace {

constexpr int kReferencesATask = 50;

float support_of(const Tally& tally, float penalty) {
  /// Keeps a view of a few samples from scoring well by luck.
  constexpr float kPrior = 8;
  return (tally.agreeing - penalty * tally.intruding) / (tally.exposed + kPrior);
}

/// The references at each level of the scene at which some body votes.
std::map<const Level*, std::vector<Reference>> draw_references(std::span<const Body* const> bodies, const Pyramid& scene,
                                                               const Chances& chances, int count, int seed, int threads) {
  std::map<const Level*, float> reaches;
  for (const Body* body : bodies) {
    float& reach = reaches[&scene.at(body->spacing)];
    reach = std::max(reach, T("reach", 0.8) * body->reach());
  }
  std::map<const Level*, std::vector<Reference>> references;
  for (const auto& entry : reaches) {
    const Level& level = *entry.first;
    const std::vector<int> order = drawn(chances(level), seed + 1);
    std::vector<Reference>& mine = references[&level];
    mine.resize(std::min<std::size_t>(order.size(), count));
    parallel_chunks(threads, static_cast<int>(mine.size()), kReferencesATask, [&](int begin, int end) {
      for (int k = begin; k < end; ++k) mine[k] = reference_at(level.samples()[order[k]], level, entry.second);
    });
  }
  return references;
}

/// The best `count` that differ from each better one, with no more than `in_place` of one body in one place.
std::vector<Hypothesis> best_distinct(std::vector<Hypothesis> all, std::span<const Body* const> bodies, int count,
                                      int in_place, float least_gap) {
  std::ranges::stable_sort(all, std::greater(), &Hypothesis::support);
  std::vector<Hypothesis> kept;
  for (const Hypothesis& next : all) {
    if (std::ssize(kept) == count || !(next.support > 0)) break;
    const Body& body = *bodies[next.body];
    int crowd = 0;
    for (const Hypothesis& better : kept) {
      if (better.body != next.body) continue;
      if ((better.pose(body.ball.center) - next.pose(body.ball.center)).norm() > body.ball.radius / 2) continue;
      crowd += gap(better.pose, next.pose, body.ball) < least_gap * body.spacing ? in_place : 1;
    }
    if (crowd < in_place) kept.push_back(next);
  }
  return kept;
}

}  // namespace

std::vector<Hypothesis> search(std::span<const Body* const> bodies, const Pyramid& scene, const Chances& chances,
                               const Effort& effort, int seed, int threads) {
  const auto references = draw_references(bodies, scene, chances, effort.references, seed, threads);
  const int tasks = (effort.references + kReferencesATask - 1) / kReferencesATask;
  parallel_for(threads, static_cast<int>(bodies.size()), [&](int k) { static_cast<void>(bodies[k]->table()); });
  std::vector<Hypothesis> found(bodies.size() * effort.references, {0, {}, 0});
  parallel_for(threads, static_cast<int>(bodies.size()) * tasks, [&](int task) {
    const int index = task / tasks, begin = task % tasks * kReferencesATask;
    const Body& body = *bodies[index];
    const std::vector<Reference>& voters = references.at(&scene.at(body.spacing));
    const Overlay overlay(body.pyramid, scene, body.spacing);
    std::vector<std::uint16_t> votes;
    for (int k = begin; k < std::min<int>(begin + kReferencesATask, std::ssize(voters)); ++k) {
      const std::optional<Rigid> pose = body.table().vote(voters[k], votes);
      if (!pose) continue;
      const auto support = [&](int count) { return support_of(overlay.tally(*pose, count, T("slack0", 1.0) * body.spacing), T("pen0", 1)); };
      if (support(T("n00", 12)) > T("s00", 0.15)) found[index * effort.references + k] = {index, *pose, support(T("n0", 48))};
    }
  });

  found = best_distinct(std::move(found), bodies, effort.refined, 3 * effort.kept_in_place, 1);
  parallel_chunks(threads, static_cast<int>(found.size()), 8, [&](int begin, int end) {
    for (Hypothesis& next : std::span(found).subspan(begin, end - begin)) {
      const Body& body = *bodies[next.body];
      const Overlay overlay(body.pyramid, scene, body.spacing);
      next.pose = overlay.refined(next.pose, T("n1", 100), T("it1", 5), body.spacing);
      next.support = support_of(overlay.tally(next.pose, T("n2", 200)), T("pen1", 2));
    }
  });
  return best_distinct(std::move(found), bodies, effort.kept, effort.kept_in_place, T("gap1", 0.7));
}

}  // namespace rangeseg::align
