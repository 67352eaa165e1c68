#include "regions/merging.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "fit/merge_queue.hpp"
#include "rangeseg/interrupt.hpp"
#include "regions/kinds.hpp"

namespace rangeseg {
namespace {

/// Whether two surfaces run together at a point, give or take what a small noisy region gets wrong at its border.
bool run_together(const Region& a, const Region& b, const Vector3& point) {
  constexpr double kAligned = 0.8;     // 37 degrees.
  constexpr double kWidestGap = 0.32;  // Of the smaller one's radius.
  const Vector3 up_a = a.model.gradient(point);
  const Vector3 up_b = b.model.gradient(point);
  if (!(up_a.dot(up_b) > kAligned * up_a.norm() * up_b.norm())) return false;
  const double gap = a.model.value(point) / up_a.norm() - b.model.value(point) / up_b.norm();
  return square(gap / kWidestGap) <
         std::min(a.fitter.moments().scatter().trace(), b.fitter.moments().scatter().trace());
}

/// Two neighbours, and whether they are one surface.
class Pair {
 public:
  Pair(const TestLimits& tests, const Region& large, const Region& small)
      : tests_(tests), large_(large), small_(small), joint_(large.outline(kWitnesses)) {
    // The noisier part counts for less.
    Region other = small.outline(kWitnesses);
    other.fitter.moments().sums *= large.level() / small.level();
    joint_.join(other);
  }

  /// Their surface, if the homogeneity test passes.
  [[nodiscard]] std::optional<Model> exact_model() const {
    if (const std::optional<Model> same = refit(tests_, joint_); same && passes(*same, same->kind)) return same;
    const std::optional<Model> general = joint_.fitter.fit(Kind::quadric);
    if (!general || !passes(*general, Kind::plane)) return std::nullopt;
    const std::optional<Model> chosen = choose_kind(tests_, joint_);
    return chosen && passes(*chosen, chosen->kind) ? chosen : std::nullopt;
  }

  /// Their surface, if they are parts of one imperfect face: there is no ledge between them at `cell`, and together
  /// they are true to a shape within a small share of their size.
  [[nodiscard]] std::optional<Model> imperfect_model(int cell) {
    constexpr double kFlatness = 0.03;
    constexpr double kRoundness = 0.015;
    constexpr double kFurthestWarp = 10;  // Deviations, in the corners of a depth camera's image.
    const bool is_flat = are_nearly_flat();
    if (!(is_flat ? may_be_one_plane() : may_be_one_curve()) || has_ledge(cell)) return std::nullopt;
    if (is_flat) joint_.model = large_.model.as(Kind::plane);
    const std::optional<Model> model = refit(tests_, joint_);
    if (!model) return std::nullopt;
    const double stray =
        std::max(small_.mean_square(*model) - tests_.noise(small_), large_.mean_square(*model) - tests_.noise(large_));
    const bool is_warp = is_warped() && stray < square(kFurthestWarp) * (tests_.form(large_) - large_.bulge);
    return is_warp || joint_.relative(stray) < (is_flat ? kFlatness : kRoundness) ? model : std::nullopt;
  }

 private:
  /// A few members of each stand in for all when the sheets are checked.
  static constexpr std::size_t kWitnesses = 12;

  /// Whether one surface, of the kind `paid` for, may serve for both.
  [[nodiscard]] bool passes(const Model& model, Kind paid) const {
    // Border cells went to whichever part they happened to suit, which flatters the parts by this chi-square each.
    constexpr double kFlattery = 0.3;
    constexpr double kMostBorderCells = 60;
    constexpr double kMargin = 1.5;  // The border itself is a parameter that the merge saves.
    // Each part is judged by its own loss, or a warped table's gain would pay for swallowing a lid.
    const auto rise = [&](const Region& part) { return part.mean_square(model) - part.mean_square(part.model); };
    // Under warp a plane's bulge is that of its worst corner, which excuses nothing elsewhere.
    const double slow = tests_.form(joint_) - (is_warped() ? joint_.bulge : 0);
    const double loss = std::max(0.0, rise(large_)) / tests_.mode_variance(large_) +
                        rise(small_) / (tests_.mode_variance(small_) + slow / Spectrum::kSlowModes);
    const double cells =
        std::min(small_.pixels, kMostBorderCells * kCellPixels) * tests_.spectrum().between / tests_.spectrum().power;
    const double saved =
        tests_.price(large_.model.kind, large_) + tests_.price(small_.model.kind, small_) - tests_.price(paid, large_);
    const double statistic = (loss - kFlattery * cells - saved) / (kMargin * tests_.strictness(small_));
    return tests_.thresholds().homogeneity.accepts(statistic / 2, freedom(Kind::plane));
  }

  [[nodiscard]] bool is_warped() const { return tests_.spectrum().is_warped(); }
  [[nodiscard]] static bool misfits(const Region& region) { return region.excess > 0 || region.bulge > 0; }

  [[nodiscard]] bool are_exact_planes() const {
    const auto is_exact = [](const Region& region) { return region.model.kind == Kind::plane && !misfits(region); };
    return !is_warped() && is_exact(large_) && is_exact(small_);
  }

  [[nodiscard]] bool are_nearly_flat() const {
    constexpr double kFurthestLean = 0.28;  // Radians, at the corner of a warped table or the edge of a cushion.
    const double lean = (large_.model.normal() - small_.model.normal()).norm() + small_.turning(small_.model);
    return tests_.allows(Kind::plane) && large_.turning(large_.model) < kFlatTurning &&
           lean < (are_exact_planes() ? kFlatTurning : kFurthestLean);
  }

  /// Two exact planes at a shallow crease are two faces, unless one is a strip too narrow to show a curve.
  [[nodiscard]] bool may_be_one_plane() const {
    constexpr double kNarrow = 4 * kCellSide;
    return !are_exact_planes() || small_.width(tests_.grid()) <= kNarrow;
  }

  [[nodiscard]] bool may_be_one_curve() const {
    return !is_warped() && large_.model.kind != Kind::plane && misfits(large_) && misfits(small_);
  }

  [[nodiscard]] bool has_ledge(int cell) const {
    // Two fits fix a ledge better than the two cells that the limit on a step is for.
    constexpr double kShareOfStep = 0.6;
    constexpr double kFurthestCrease = 1.5;  // Cells from the contact.
    const Meeting meeting(tests_, large_.model, small_.model, cell);
    const double own_form = is_warped() ? 0 : 2 * std::sqrt(large_.bulge + large_.excess + small_.excess);
    const double ledge = (kShareOfStep * tests_.limits(large_).step + own_form) * meeting.sigma;
    return std::abs(meeting.gap()) > ledge + kFurthestCrease * meeting.opening().norm() * meeting.cell_width;
  }

  const TestLimits& tests_;
  const Region& large_;
  const Region& small_;
  Region joint_;
};

/// Merges `small` into `large` if they are one surface.
bool try_merge(const TestLimits& tests, Region& large, Region& small, int cell) {
  Pair pair(tests, large, small);
  const std::optional<Model> exact = pair.exact_model();
  const std::optional<Model> model = exact ? exact : pair.imperfect_model(cell);
  if (!model) return false;
  large.join(small);
  large.model = *model;
  if (!exact) large.bulge += std::max(0.0, large.mean_square(*model) - tests.noise(large) - tests.form(large));
  small.members.clear();
  return true;
}

}  // namespace

std::vector<int> merge_regions(const TestLimits& tests, std::span<const Contact> contacts,
                               std::vector<Region>& regions) {
  // For each region, its neighbours and the cell where it meets each.
  std::vector<std::map<int, int>> neighbours(regions.size());
  MergeQueue queue;
  const auto enqueue = [&](int a, int b) { queue.push({1 / (regions[a].pixels + regions[b].pixels), a, b}); };
  for (const auto [a, b, cell, length] : contacts) {
    if (regions[a].members.empty() || regions[b].members.empty()) continue;
    if (!run_together(regions[a], regions[b], tests.grid().point({cell, tests.grid().valid[cell]}))) continue;
    neighbours[a][b] = neighbours[b][a] = cell;
    enqueue(a, b);
  }
  std::vector<int> now(regions.size());
  std::iota(now.begin(), now.end(), 0);
  while (const auto entry = queue.pop()) {
    InterruptScope::check();
    const bool is_first_large = regions[entry->first].pixels >= regions[entry->second].pixels;
    const int large = is_first_large ? entry->first : entry->second;
    const int small = is_first_large ? entry->second : entry->first;
    const Kind kind = regions[large].model.kind;
    const bool is_sizeable = 4 * regions[small].pixels > regions[large].pixels;
    if (!try_merge(tests, regions[large], regions[small], neighbours[large][small])) continue;
    now[small] = large;
    queue.withdraw(small);
    for (const auto& [other, cell] : std::exchange(neighbours[small], {})) {
      neighbours[other].erase(small);
      if (other == large || !neighbours[large].emplace(other, cell).second) continue;
      neighbours[other][large] = cell;
      enqueue(large, other);
    }
    // Pairs that failed get another try if the surface has changed.
    if (!is_sizeable && kind == regions[large].model.kind) continue;
    queue.withdraw(large);
    for (const auto& [other, cell] : neighbours[large]) enqueue(large, other);
  }
  for (int& number : now) {
    while (now[number] != number) number = now[number];
  }
  return now;
}

}  // namespace rangeseg
