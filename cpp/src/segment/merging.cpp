#include "segment/merging.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "fit/merge_queue.hpp"
#include "rangeseg/interrupt.hpp"
#include "segment/tune.hpp"

namespace rangeseg {
namespace {

/// Whether two surfaces run together at a point, give or take what a small noisy region gets wrong at its border.
bool run_together(const Region& a, const Region& b, const Vector3& point) {
  constexpr double kAligned = 0.8;  // 37 degrees.
  const Vector3 up_a = a.model.gradient(point);
  const Vector3 up_b = b.model.gradient(point);
  if (!(up_a.dot(up_b) > kAligned * up_a.norm() * up_b.norm())) return false;
  const double gap = a.model.value(point) / up_a.norm() - b.model.value(point) / up_b.norm();
  return square(gap) < 0.1 * std::min(a.fitter.moments().scatter().trace(), b.fitter.moments().scatter().trace());
}

/// The surface of two regions together, if they are one.
std::optional<Model> joint_model(const Judge& judge, const Region& large, const Region& small) {
  // A few members of each stand in for all when the sheets are checked.
  constexpr std::size_t kWitnesses = 12;
  Region joint = large.outline(kWitnesses);
  joint.join(small.outline(kWitnesses));
  const double own_large = large.mean_square(large.model);
  const double own_small = small.mean_square(small.model);
  const double unit_large = judge.mode_variance(large);
  const double unit_small = judge.mode_variance(small) + TUNE(JOINTFORM, 0.25) * judge.form(joint);
  // Each part is judged by its own loss, or a warped table's gain would pay for swallowing a lid.
  const auto loss = [&](const Model& model) {
    return std::max(0.0, large.mean_square(model) - own_large) / unit_large +
           (small.mean_square(model) - own_small) / unit_small;
  };
  const double saved = judge.price(large.model.kind, large) + judge.price(small.model.kind, small);
  // Cells went to whichever part they happened to suit, which flatters the parts.
  const double picked = TUNE(PICKED, 0.3) * std::min(small.pixels, TUNE(PICKMAX, 60) * 16.0) * judge.spectrum().between / judge.spectrum().power;
  const auto passes = [&](const Model& model, Kind paid) {
    const double statistic = (loss(model) - picked + TUNE(MPRICE, 1) * (judge.price(paid, large) - saved)) / (TUNE(MERGE, 1.5) * judge.strictness(small));
    return judge.thresholds().homogeneity.accepts(statistic / 2, freedom(Kind::plane));
  };
  if (const std::optional<Model> same = judge.refit(joint); same && passes(*same, same->kind)) return same;
  const std::optional<Model> general = joint.fitter.fit(Kind::quadric);
  if (!general || !passes(*general, Kind::plane)) return std::nullopt;
  const std::optional<Model> chosen = judge.choose(joint);
  if (chosen) DEBUG("  merge? kinds %d %d px %g %g -> %d loss %.1f\n", int(large.model.kind), int(small.model.kind), large.pixels, small.pixels, int(chosen->kind), loss(*chosen));
  return chosen && passes(*chosen, chosen->kind) ? chosen : std::nullopt;
}

}  // namespace

std::vector<int> merge_regions(const Judge& judge, std::vector<Contact> contacts, std::vector<Region>& regions) {
  std::vector<int> now(regions.size());
  std::iota(now.begin(), now.end(), 0);
  std::vector<std::vector<int>> neighbours(regions.size());
  MergeQueue queue;
  const auto enqueue = [&](int a, int b) { queue.push({1 / (regions[a].pixels + regions[b].pixels), a, b}); };
  const auto find = [&](int number) {
    while (now[number] != number) number = now[number] = now[now[number]];
    return number;
  };
  for (const auto [a, b, cell] : contacts) {
    if (regions[a].members.empty() || regions[b].members.empty()) continue;
    if (!run_together(regions[a], regions[b], judge.grid().point({cell, judge.grid().valid[cell]}))) continue;
    neighbours[a].push_back(b);
    neighbours[b].push_back(a);
    enqueue(a, b);
  }
  while (const auto entry = queue.pop()) {
    InterruptScope::check();
    int large = find(entry->first);
    int small = find(entry->second);
    if (large == small) continue;
    if (regions[large].pixels < regions[small].pixels) std::swap(large, small);
    const std::optional<Model> model = joint_model(judge, regions[large], regions[small]);
    if (!model) continue;
    DEBUG("merged %d into %d as %d\n", small, large, int(model->kind));
    const bool changed = model->kind != regions[large].model.kind || 4 * regions[small].pixels > regions[large].pixels;
    regions[large].join(regions[small]);
    regions[large].model = *model;
    regions[small].members.clear();
    now[small] = large;
    std::vector<int>& near = neighbours[large];
    near.insert(near.end(), neighbours[small].begin(), neighbours[small].end());
    // Pairs that failed get another try if the surface has changed; all others stand in the queue still.
    std::vector<int>& again = changed ? near : neighbours[small];
    for (int& other : again) other = find(other);
    std::ranges::sort(again);
    again.erase(std::ranges::unique(again).begin(), again.end());
    queue.withdraw(small);
    if (changed) queue.withdraw(large);
    for (const int other : again) {
      if (other != large) enqueue(large, other);
    }
  }
  for (int number = 0; number < std::ssize(now); ++number) now[number] = find(number);
  return now;
}

}  // namespace rangeseg
