#pragma once

#include <doctest.h>

#include <cmath>
#include <optional>
#include <random>
#include <stdexcept>

#define CHECK_NEAR(value, wanted, tolerance) CHECK_LE(std::abs((value) - (wanted)), (tolerance))

namespace rangeseg::testing {

/// The value, or the end of the test if there is none.
template <class T>
T present(const std::optional<T>& value) {
  if (!value) throw std::runtime_error("An optional value is missing.");
  return *value;
}

/// Standard normal numbers, the same in every run.
class Gaussian {
 public:
  double operator()() { return normal_(engine_); }

 private:
  std::mt19937 engine_{1};  // NOLINT(bugprone-random-generator-seed)
  std::normal_distribution<double> normal_;
};

}  // namespace rangeseg::testing
