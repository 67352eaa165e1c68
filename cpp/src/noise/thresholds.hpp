#pragma once

#include <cmath>

#include "rangeseg/homogeneity_test.hpp"
#include "shapes/kinds.hpp"

namespace rangeseg {

/// What a significance level means for each test.
struct Thresholds {
  explicit Thresholds(double level)
      : significance(level), homogeneity(HomogeneityTest::at_level(level)), deviations(std::sqrt(limit(1))) {}

  /// The chi-square that chance seldom exceeds.
  [[nodiscard]] double limit(int freedom) const { return 2 * homogeneity.threshold(freedom); }

  /// How much chi-square a kind must save over a plane. A sphere and a cylinder are each one bend, of which neither is
  /// the simpler; each richer kind is tested against the one before it.
  [[nodiscard]] double price(Kind kind) const {
    if (kind == Kind::plane) return 0;
    const int paid = freedom(kind);
    return limit(2) + (paid >= freedom(Kind::cone) ? limit(1) : 0) +
           (paid > freedom(Kind::cone) ? limit(paid - freedom(Kind::cone)) : 0);
  }

  double significance;
  HomogeneityTest homogeneity;
  /// The limit for one standard normal variable.
  double deviations;
};

}  // namespace rangeseg
