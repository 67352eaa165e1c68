#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

namespace rangeseg {

/// The value below which `share` of the values lie. Reorders them; there must be at least one, and no NaN.
template <class T>
T quantile(std::span<T> values, double share) {
  const auto rank = std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, values.begin() + rank);
  return values[rank];
}

/// The median of a measure of each item; nothing if there are none.
template <class Items, class Measure>
std::optional<double> median_of(const Items& items, const Measure& measure) {
  std::vector<double> values;
  values.reserve(std::size(items));
  for (const auto& item : items) values.push_back(measure(item));
  if (values.empty()) return std::nullopt;
  return quantile<double>(values, 0.5);
}

}  // namespace rangeseg
