#include "segment/merging.hpp"

#include <algorithm>
#include <cmath>
#include <bit>
#include <map>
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

/// The surface of two regions that are parts of one imperfect face: there is no ledge between them, and together they
/// are true to a shape within a small share of their size. Two exact faces that nearly agree are not that.
std::optional<Model> imperfect_model(const Judge& judge, const Region& large, const Region& small, int cell) {
  const Grid& grid = judge.grid();
  const bool is_warped = judge.spectrum().is_warped();
  const auto misfits = [](const Region& r) { return r.excess > 0 || r.bulge > 0; };
  const double turn = TUNE(TURN, 0.1);
  const double lean = (large.model.normal() - small.model.normal()).norm() + small.turning(small.model);
  const bool is_flat = large.turning(large.model) < turn && lean < (is_warped ? TUNE(LEANW, 3) : TUNE(LEAN, 2.5)) * turn && judge.allows(Kind::plane);
  if (is_flat) {
    const bool is_exact = !is_warped && !misfits(large) && !misfits(small) && large.model.kind == Kind::plane && small.model.kind == Kind::plane;
    if (is_exact && small.width(grid) > TUNE(NARROW, 16)) return std::nullopt;
  } else if (large.model.kind == Kind::plane || !misfits(large) || !misfits(small) || judge.spectrum().is_warped()) {
    return std::nullopt;
  }
  const Vector3 point = grid.point({cell, grid.valid[cell]});
  const Meeting meeting(judge, large.model, small.model, cell);
  const double ledge = TUNE(LEDGE, 0.6) * judge.limits(large).step + TUNE(LEDGE3, 2) * std::sqrt(large.bulge + large.excess + small.excess) * !is_warped;
  if (std::abs(meeting.gap()) > ledge * meeting.sigma + TUNE(LEDGE2, 1.5) * meeting.opening().norm() * meeting.cell_width) return std::nullopt;

  Region joint = large.outline(12);
  joint.join(small.outline(12));
  joint.model = is_flat ? large.model.as(Kind::plane) : large.model;
  const std::optional<Model> model = judge.refit(joint);
  if (!model) return std::nullopt;
  const Vector3 way = toward(*grid.sensor(), point);
  const double along = std::max(std::abs(way.dot(meeting.a.normal())), way.norm() / 3);
  const double size = joint.fitter.moments().scatter().trace() * small.fitter.moments().weight() / small.pixels / square(along);
  const double stray = std::max(small.mean_square(*model) - judge.noise(small), large.mean_square(*model) - judge.noise(large));
  DEBUG("bulge px %g %g flat %d lean %.2f stray %.4f\n", large.pixels, small.pixels, is_flat, lean, std::sqrt(stray / size));
  const double most = square(is_flat ? TUNE(FLATNESS, 0.03) : TUNE(ROUNDNESS, 0.015)) * size;
  return stray < std::max(most, is_warped ? TUNE(STRAY, 100) * judge.form(large) : 0) ? model : std::nullopt;
}

}  // namespace

std::vector<int> merge_regions(const Judge& judge, std::vector<Contact> contacts, std::vector<Region>& regions) {
  std::vector<int> now(regions.size());
  std::iota(now.begin(), now.end(), 0);
  std::vector<std::vector<int>> neighbours(regions.size());
  std::map<std::pair<int, int>, int> where;
  MergeQueue queue;
  const auto enqueue = [&](int a, int b) { queue.push({1 / (regions[a].pixels + regions[b].pixels), a, b}); };
  const auto find = [&](int number) {
    while (now[number] != number) number = now[number] = now[now[number]];
    return number;
  };
  for (const auto [a, b, cell, length] : contacts) {
    if (regions[a].members.empty() || regions[b].members.empty()) continue;
    if (!run_together(regions[a], regions[b], judge.grid().point({cell, judge.grid().valid[cell]}))) continue;
    where[std::minmax(a, b)] = cell;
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
    std::optional<Model> model = joint_model(judge, regions[large], regions[small]);
    const bool is_exact = model.has_value();
    if (!model) model = imperfect_model(judge, regions[large], regions[small], where[std::minmax(large, small)]);
    if (!model) continue;
    for (const int other : neighbours[small]) {
      if (find(other) != large) where.emplace(std::minmax(large, find(other)), where[std::minmax(small, find(other))]);
    }
    DEBUG("merged %d into %d as %d\n", small, large, int(model->kind));
    const bool changed = model->kind != regions[large].model.kind || 4 * regions[small].pixels > regions[large].pixels;
    regions[large].join(regions[small]);
    regions[large].model = *model;
    if (!is_exact) {
      Region& joint = regions[large];
      joint.bulge += std::max(0.0, joint.mean_square(joint.model) - judge.noise(joint) - judge.form(joint));
    }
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
