#include "align/search.hpp"

#include <algorithm>
#include <map>

#include "align/overlay.hpp"
#include "base/threads.hpp"

namespace rangeseg::align {
namespace {

constexpr int kReferencesATask = 50;

/// Of a body's diameter. Longer pairs of a scene mostly join two objects.
constexpr float kPairReach = 0.8F;
/// A glance at a dozen samples turns most votes down, and four dozen rank the rest.
constexpr int kGlance = 12;
constexpr float kLeastAtAGlance = 0.1F;
constexpr int kRough = 48;
/// For a refined pose.
constexpr int kCloser = 200;
/// A body's next pose counts for half once the body has a tenth of the places.
constexpr float kTurns = 10;

/// Hidden samples count against a pose less than in the final score, so that half-hidden objects get that far.
float support_of(const Tally& tally, float free_penalty) {
  constexpr float kOfHidden = 0.4F;
  return tally.seen(kOfHidden) * (1 - free_penalty * tally.free());
}

/// A pose from a vote may be a spacing off, which also puts some of the body in empty space.
float rough_support(const Overlay& overlay, const Rigid& pose, float spacing) {
  const auto support = [&](int count) { return support_of(overlay.tally(pose, count, spacing), kFreePenalty / 2); };
  return support(kGlance) > kLeastAtAGlance ? support(kRough) : 0;
}

/// The references at each level of the scene at which some body votes.
std::map<const Level*, std::vector<Reference>> draw_references(std::span<const Body* const> bodies,
                                                               const Pyramid& scene, const Voters& may_vote, int count,
                                                               int seed, int threads) {
  std::map<const Level*, float> reaches;
  for (const Body* body : bodies) {
    float& reach = reaches[&scene.at(body->spacing)];
    reach = std::max(reach, kPairReach * body->reach());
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
        crowd += gap(other, next.pose, body.ball) < body.spacing ? in_place : 1;
    }
    if (crowd >= in_place) continue;
    poses[next.body].push_back(next.pose);
    next.support /= 1 + kTurns * static_cast<float>(ranks[next.body]++) / static_cast<float>(count);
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
      if (pose) found[index * effort.references + k] = {index, *pose, rough_support(overlay, *pose, body.spacing)};
    }
  });

  found = best_distinct(std::move(found), bodies, tried, effort.refined, 3 * effort.kept_in_place);
  parallel_chunks(threads, static_cast<int>(found.size()), 8, [&](int begin, int end) {
    for (Hypothesis& next : std::span(found).subspan(begin, end - begin)) {
      const Body& body = *bodies[next.body];
      const Overlay overlay(body.pyramid, scene, body.spacing);
      next.pose = overlay.refined(next.pose, {.samples = 100, .steps = 5, .slack = body.spacing});
      next.support = support_of(overlay.tally(next.pose, kCloser), kFreePenalty);
    }
  });
  return best_distinct(std::move(found), bodies, tried, effort.kept, effort.kept_in_place);
}

}  // namespace rangeseg::align
