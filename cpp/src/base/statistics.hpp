#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace rangeseg {

/// The median size of a standard normal variable.
inline constexpr double kMedianSize = 0.6745;
/// In standard deviations. Chance reaches it three times in a thousand.
inline constexpr double kSignificant = 3;

/// Whether a value is more than its error, and than the rounding of numbers of a given size. Where its deviation is
/// infinite, it is taken as it stands.
inline bool is_significant(double value, double deviation, double size = 1) {
  constexpr double kRounding = 1e-9;
  return std::abs(value) > kRounding * std::abs(size) + (std::isfinite(deviation) ? kSignificant * deviation : 0);
}

template <class T>
T middle_of_three(T a, T b, T c) {
  return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

/// Moves the values that pass a test to the front, with no branch to mispredict. Returns their number.
template <class T, class Test>
std::size_t move_to_front(std::span<T> values, const Test& passes) {
  std::size_t passed = 0;
  for (T& value : values) {
    const bool is_front = passes(value);
    std::swap(value, values[passed]);
    passed += is_front ? 1 : 0;
  }
  return passed;
}

/// The value below which `share` of the values lie. Reorders them; there must be at least one, and no NaN.
template <class T>
T quantile(std::span<T> values, double share) {
  // Quickselect, three times as fast as nth_element, which takes over only if the pivots are unlucky.
  constexpr int kMostRounds = 40;
  auto rank = static_cast<std::size_t>(std::lround(share * static_cast<double>(values.size() - 1)));
  for (int round = 0; round < kMostRounds && values.size() > 1; ++round) {
    const T pivot = middle_of_three(values.front(), values[values.size() / 2], values.back());
    std::size_t front = move_to_front(values, [pivot](T value) { return value < pivot; });
    if (front == 0) {
      front = move_to_front(values, [pivot](T value) { return !(pivot < value); });
      if (rank < front) return pivot;
    }
    values = rank < front ? values.first(front) : values.subspan(front);
    rank -= rank < front ? 0 : front;
  }
  std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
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
