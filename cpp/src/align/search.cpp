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
  return tally.seen(T("as", 0.4), T("hs", 0.4)) * (1 - penalty * tally.free());
}

/// The references at each level of the scene at which some body votes.
std::map<const Level*, std::vector<Reference>> draw_references(std::span<const Body* const> bodies, const Pyramid& scene,
                                                               const Voters& may_vote, int count, int seed, int threads) {
  std::map<const Level*, float> reaches;
  for (const Body* body : bodies) {
    float& reach = reaches[&scene.at(body->spacing)];
    reach = std::max(reach, T("reach", 0.8) * body->reach());
  }
  std::map<const Level*, std::vector<Reference>> references;
  for (const auto& entry : reaches) {
    const Level& level = *entry.first;
    std::vector<float> chances = rarities(level.samples());
    for (std::size_t k = 0; k < chances.size(); ++k) chances[k] *= level.samples()[k].weight;
    std::vector<int> order;
    for (const int k : drawn(chances, seed + 1))
      if (std::ssize(order) < count && may_vote(level.samples()[k])) order.push_back(k);
    std::vector<Reference>& mine = references[&level];
    mine.resize(order.size());
    parallel_chunks(threads, static_cast<int>(mine.size()), kReferencesATask, [&](int begin, int end) {
      for (int k = begin; k < end; ++k) mine[k] = reference_at(level.samples()[order[k]], level, entry.second);
    });
  }
  return references;
}

/// The best `count` that differ from each better one and from those tried, with no more than `in_place` of one body in
/// one place. The bodies take turns, more or less, or one that fits anywhere would take all the places.
std::vector<Hypothesis> best_distinct(std::vector<Hypothesis> all, std::span<const Body* const> bodies,
                                      std::span<const Hypothesis> tried, int count, int in_place) {
  std::erase_if(all, [](const Hypothesis& next) { return !(next.support > 0); });
  std::ranges::stable_sort(all, std::greater(), &Hypothesis::support);
  std::vector<std::vector<Rigid>> poses(bodies.size());
  for (const Hypothesis& old : tried) poses[old.body].push_back(old.pose);
  std::vector<int> ranks(bodies.size());
  std::vector<Hypothesis> kept;
  for (Hypothesis& next : all) {
    if (ranks[next.body] == count) continue;
    const Body& body = *bodies[next.body];
    const Vector3f center = next.pose(body.ball.center);
    int crowd = 0;
    for (const Rigid& other : poses[next.body]) {
      if ((other(body.ball.center) - center).norm() < body.ball.radius / 2)
        crowd += gap(other, next.pose, body.ball) < T("gap1", 1) * body.spacing ? in_place : 1;
    }
    if (crowd >= in_place) continue;
    poses[next.body].push_back(next.pose);
    next.support /= 1 + T("turns", 10) * static_cast<float>(ranks[next.body]++) / static_cast<float>(count);
    kept.push_back(next);
  }
  std::ranges::stable_sort(kept, std::greater(), &Hypothesis::support);
  kept.resize(std::min<std::size_t>(kept.size(), count));
  return kept;
}

}  // namespace

std::vector<Hypothesis> search(std::span<const Body* const> bodies, const Pyramid& scene, const Voters& may_vote,
                               const Effort& effort, std::span<const Hypothesis> tried, int threads) {
  const auto seed = static_cast<int>(tried.size());
  const auto references = draw_references(bodies, scene, may_vote, effort.references, seed, threads);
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
      const auto support = [&](int count) { return support_of(overlay.tally(*pose, count, T("slack0", 1.0) * body.spacing), T("pen0", 1.5)); };
      if (support(T("n00", 12)) > T("s00", 0.1)) found[index * effort.references + k] = {index, *pose, support(T("n0", 48))};
    }
  });

  found = best_distinct(std::move(found), bodies, tried, effort.refined, 3 * effort.kept_in_place);
  parallel_chunks(threads, static_cast<int>(found.size()), 8, [&](int begin, int end) {
    for (Hypothesis& next : std::span(found).subspan(begin, end - begin)) {
      const Body& body = *bodies[next.body];
      const Overlay overlay(body.pyramid, scene, body.spacing);
      next.pose = overlay.refined(next.pose, {.samples = (int)T("n1", 100), .steps = (int)T("it1", 5), .slack = body.spacing});
      next.support = support_of(overlay.tally(next.pose, T("n2", 200), T("slack2", 0) * body.spacing), T("pen1", 3));
    }
  });
  return best_distinct(std::move(found), bodies, tried, effort.kept, effort.kept_in_place);
}

}  // namespace rangeseg::align
