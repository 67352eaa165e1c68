#include "base/chi_square.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace rangeseg {

double chi_square_tail(double x, int dof) {
  // Two more degrees of freedom add one term of a Poisson-like series.
  const bool odd = dof % 2 != 0;
  double tail = odd ? std::erfc(std::sqrt(x / 2)) : 0;
  double term = std::exp(-x / 2) * (odd ? std::sqrt(2 * x / std::numbers::pi) : 1);
  for (int k = odd ? 3 : 2; k <= dof; k += 2) {
    tail += term;
    term *= x / k;
  }
  return tail;
}

double chi_square_limit(double significance, int dof) {
  constexpr int kBisections = 48;  // Nearly every bit of a double.
  double low = 0;
  double high = dof;
  while (chi_square_tail(high, dof) > significance) high *= 2;
  for (int k = 0; k < kBisections; ++k) {
    const double middle = (low + high) / 2;
    (chi_square_tail(middle, dof) > significance ? low : high) = middle;
  }
  return high;
}

double variance_ratio_limit(double deviations, double dof) {
  const double spread = 2 / (9 * dof);
  const double root = std::max(0.0, 1 - spread + deviations * std::sqrt(spread));
  return root * root * root;
}

}  // namespace rangeseg
