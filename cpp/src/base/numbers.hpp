#pragma once

#include <limits>
#include <numbers>

namespace rangeseg {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
/// In radians.
inline constexpr double kTurn = 2 * std::numbers::pi;

template <class T>
constexpr T square(T x) {
  return x * x;
}

}  // namespace rangeseg
