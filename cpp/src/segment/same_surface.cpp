#include "segment/same_surface.hpp"

#include <algorithm>
#include <cmath>

#include "fit/optimal_distance.hpp"
#include "rangeseg/interrupt.hpp"
#include "rangeseg/segment.hpp"
#include "shapes/conversion.hpp"
#include "shapes/rules.hpp"

namespace rangeseg {
namespace {

/// The homogeneity test is linear, and holds only for surfaces whose normals or axes roughly agree.
bool are_aligned(const Shape& a, const Shape& b) {
  constexpr double kAligned = 0.95;  // 18 degrees.
  const Kind kind = kind_of(a);
  if (kind != Kind::plane && !has_axis(kind)) return true;
  const double cosine = rules(a).direction(a).value.dot(rules(b).direction(b).value);
  return (kind == Kind::plane ? cosine : std::abs(cosine)) > kAligned;
}

}  // namespace

std::vector<std::vector<int>> group_surfaces(std::span<const Surface> surfaces, double significance,
                                             const std::function<bool(int, int)>& admits) {
  struct Group {
    int first;
    Estimate estimate;
    std::vector<int> labels;
  };
  const HomogeneityTest test = HomogeneityTest::at_level(significance);
  std::vector<Group> groups;
  for (int k = 0; k < std::ssize(surfaces); ++k) {
    InterruptScope::check();
    const Surface& surface = surfaces[k];
    const Estimate own = estimate_of(surface.shape);
    const auto group = std::ranges::find_if(groups, [&](const Group& other) {
      const Surface& first = surfaces[other.first];
      if (first.kind() != surface.kind() || !are_aligned(first.shape, surface.shape)) return false;
      const std::optional<double> distance = optimal_distance(own, other.estimate);
      return distance && test.accepts(*distance, freedom(surface.kind())) && admits(other.first, k);
    });
    if (group != groups.end()) {
      group->labels.push_back(surface.label);
    } else {
      groups.push_back({k, own, {surface.label}});
    }
  }
  std::vector<std::vector<int>> result;
  for (Group& group : groups) {
    if (group.labels.size() > 1) result.push_back(std::move(group.labels));
  }
  return result;
}

std::vector<std::vector<int>> same_surface(std::span<const Surface> surfaces, double significance) {
  return group_surfaces(surfaces, significance, [](int /*group*/, int /*surface*/) { return true; });
}

}  // namespace rangeseg
