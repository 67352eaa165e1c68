#pragma once

#include <array>

#include "shapes/terms.hpp"

namespace rangeseg {

/// A quadric is a weighted sum of the first ten monomials, and the product of two of those is one of all 35.
inline constexpr int kMonomials = 35;

using Powers = std::array<int, 3>;

/// The powers of x, y and z. The first ten are in the order of Wang et al. 2002, Eq. 16.
inline constexpr std::array<Powers, kMonomials> kPowers = [] {
  std::array<Powers, kMonomials> powers = {
      {{2, 0, 0}, {0, 2, 0}, {0, 0, 2}, {1, 1, 0}, {1, 0, 1}, {0, 1, 1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};
  int next = kTerms;
  for (int degree = 3; degree <= 4; ++degree) {
    for (int x = degree; x >= 0; --x) {
      for (int y = degree - x; y >= 0; --y) powers[next++] = {x, y, degree - x - y};
    }
  }
  return powers;
}();

/// Where a monomial stands in kPowers; -1 if it is not there.
constexpr int monomial_index(const Powers& powers) {
  for (int k = 0; k < kMonomials; ++k) {
    if (kPowers[k] == powers) return k;
  }
  return -1;
}

/// The index of the product of two terms.
inline constexpr auto kProduct = [] {
  std::array<std::array<int, kTerms>, kTerms> product = {};
  for (int i = 0; i < kTerms; ++i) {
    for (int j = 0; j < kTerms; ++j) {
      const Powers &a = kPowers[i], &b = kPowers[j];
      product[i][j] = monomial_index({a[0] + b[0], a[1] + b[1], a[2] + b[2]});
    }
  }
  return product;
}();

/// Two terms whose product is each monomial.
inline constexpr auto kFactors = [] {
  std::array<std::array<int, 2>, kMonomials> factors = {};
  for (int i = 0; i < kTerms; ++i) {
    for (int j = 0; j < kTerms; ++j) factors[kProduct[i][j]] = {i, j};
  }
  return factors;
}();

/// The index of a monomial divided by x, y or z; -1 if it does not divide.
inline constexpr auto kQuotient = [] {
  std::array<std::array<int, 3>, kMonomials> quotient = {};
  for (int k = 0; k < kMonomials; ++k) {
    for (int axis = 0; axis < 3; ++axis) {
      Powers powers = kPowers[k];
      --powers[axis];
      quotient[k][axis] = monomial_index(powers);
    }
  }
  return quotient;
}();

}  // namespace rangeseg
