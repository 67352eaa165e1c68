#include "regions/merging.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/threads.hpp"
#include "rangeseg/interrupt.hpp"
#include "rangeseg/merge_queue.hpp"
#include "regions/common_surface.hpp"
#include "regions/kind_choice.hpp"

namespace rangeseg {
namespace {

/// Whether two surfaces run together at a point, give or take what a small noisy region gets wrong at its border.
bool run_together(const CellSource& cells, const Region& a, const Region& b, const Vector3& point) {
  constexpr double kAligned = 0.75;    // 41 degrees.
  constexpr double kWidestGap = 0.32;  // Of the smaller one's radius.
  const Vector3 up_a = a.model.gradient(point);
  const Model other = facing_as(cells, b.model, a.model, point);
  const Vector3 up_b = other.gradient(point);
  if (!(up_a.dot(up_b) > kAligned * up_a.norm() * up_b.norm())) return false;
  const double gap = a.model.value(point) / up_a.norm() - other.value(point) / up_b.norm();
  return std::abs(gap) < kWidestGap * std::min(a.radius(), b.radius());
}

/// The number of the larger of two regions, and of the smaller.
std::pair<int, int> by_size(const Regions& regions, int a, int b) {
  return regions[a].pixels >= regions[b].pixels ? std::pair(a, b) : std::pair(b, a);
}

/// The surface that serves for two neighbours, if there is one.
std::optional<Model> propose_merge(const TestLimits& tests, const Region& large, const Region& small,
                                   const std::vector<Link>& border) {
  // Part of a border may be a depth jump, so three places along it are looked at.
  const auto runs_on_at = [&](std::size_t sixths) {
    return run_together(tests.cells(), large, small, tests.cells().point(border[border.size() * sixths / 6].second));
  };
  if (!runs_on_at(3) && !runs_on_at(1) && !runs_on_at(5)) return std::nullopt;
  return common_surface(tests, large, small, border);
}

/// The borders between regions as they merge. Each is held once, with the lower number's pieces first.
class Borders {
 public:
  explicit Borders(std::size_t regions) : of_(regions) {}

  [[nodiscard]] const std::map<int, int>& of(int region) const { return of_[region]; }
  [[nodiscard]] const std::vector<Link>& between(int a, int b) const { return links_[of_[a].at(b)]; }

  /// `links` have the pieces of `a` first.
  void add(int a, int b, std::vector<Link> links) {
    if (a > b) {
      for (Link& link : links) std::swap(link.first, link.second);
    }
    const auto [place, is_new] = of_[a].emplace(b, static_cast<int>(links_.size()));
    of_[b][a] = place->second;
    if (is_new) return links_.push_back(std::move(links));
    links_[place->second].insert(links_[place->second].end(), links.begin(), links.end());
  }

  void hand_over(int from, int to) {
    for (const auto& [other, border] : std::exchange(of_[from], {})) {
      of_[other].erase(from);
      if (other == to) continue;
      std::vector<Link> links = std::move(links_[border]);
      other < from ? add(other, to, std::move(links)) : add(to, other, std::move(links));
    }
  }

 private:
  /// For each region, its neighbours and the number of each border.
  std::vector<std::map<int, int>> of_;
  std::vector<std::vector<Link>> links_;
};

}  // namespace

Regions merge_regions(const TestLimits& tests, Regions regions) {
  // Pairs that failed get another try once a region has grown by this factor.
  constexpr double kChanged = 1.25;
  Borders borders(regions.size());
  MergeQueue queue;
  const auto enqueue = [&](int a, int b) { queue.push({1 / (regions[a].pixels + regions[b].pixels), a, b}); };
  std::vector<Contact> contacts = find_contacts(tests.cells(), regions, tests.threads());
  // Spare threads judge all pairs as they first stand. That holds until either region takes in another.
  std::vector<std::optional<Model>> proposals(thread_count(tests.threads()) > 1 ? contacts.size() : 0);
  parallel_for(tests.threads(), static_cast<int>(proposals.size()), [&](int k) {
    const auto [large, small] = by_size(regions, contacts[k].first, contacts[k].second);
    proposals[k] = propose_merge(tests, regions[large], regions[small], contacts[k].links);
  });
  std::vector<bool> is_as_proposed(regions.size(), !proposals.empty());
  for (Contact& contact : contacts) {
    enqueue(contact.first, contact.second);
    borders.add(contact.first, contact.second, std::move(contact.links));
  }
  std::vector<double> chosen_at(regions.size());
  std::ranges::transform(regions, chosen_at.begin(), &Region::pixels);
  while (const auto entry = queue.pop()) {
    InterruptScope::check();
    const auto [large, small] = by_size(regions, entry->first, entry->second);
    Region& region = regions[large];
    const std::optional<Model> model =
        is_as_proposed[large] && is_as_proposed[small]
            ? proposals[borders.of(large).at(small)]
            : propose_merge(tests, region, regions[small], borders.between(large, small));
    if (!model) continue;

    region.join(regions[small]);
    is_as_proposed[large] = false;
    regions[small].members.clear();
    queue.withdraw(small);
    const bool has_changed = region.pixels > kChanged * chosen_at[large] || model->kind != region.model.kind;
    region.model = *model;
    if (has_changed) {
      reconsider(tests, region);
      chosen_at[large] = region.pixels;
      queue.withdraw(large);
      for (const auto& [other, number] : borders.of(large)) {
        if (other != small) enqueue(large, other);
      }
    }
    for (const auto& [other, number] : borders.of(small)) {
      if (other != large && !(has_changed && borders.of(large).contains(other))) enqueue(large, other);
    }
    borders.hand_over(small, large);
  }
  return tidied(std::move(regions));
}

}  // namespace rangeseg
