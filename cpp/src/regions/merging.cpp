#include "regions/merging.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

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
  for (Contact& contact : find_contacts(tests.cells(), regions)) {
    enqueue(contact.first, contact.second);
    borders.add(contact.first, contact.second, std::move(contact.links));
  }
  std::vector<double> chosen_at(regions.size());
  std::ranges::transform(regions, chosen_at.begin(), &Region::pixels);
  while (const auto entry = queue.pop()) {
    InterruptScope::check();
    const bool is_first_large = regions[entry->first].pixels >= regions[entry->second].pixels;
    const int large = is_first_large ? entry->first : entry->second;
    const int small = is_first_large ? entry->second : entry->first;
    Region& region = regions[large];
    const std::vector<Link>& border = borders.between(large, small);
    // Part of a border may be a depth jump, so three places along it are looked at.
    const auto runs_on_at = [&](std::size_t sixths) {
      return run_together(tests.cells(), region, regions[small],
                          tests.cells().point(border[border.size() * sixths / 6].second));
    };
    if (!runs_on_at(3) && !runs_on_at(1) && !runs_on_at(5)) continue;
    const std::optional<Model> model = common_surface(tests, region, regions[small], border);
    if (!model) continue;

    region.join(regions[small]);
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
