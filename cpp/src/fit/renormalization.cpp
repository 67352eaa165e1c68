#include "fit/renormalization.hpp"

#include <algorithm>
#include <cmath>

#include "base/cholesky.hpp"
#include "base/numbers.hpp"

namespace rangeseg {

Moments laplacian(const Moments& moments) {
  Moments result;
  RANGESEG_UNROLL
  for (int k = 0; k < kMonomials; ++k) {
    RANGESEG_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      if (const int power = kPowers[k][axis]; power > 1)
        result.sums[k] += power * (power - 1) * moments.sums[kQuotient[kQuotient[k][axis]][axis]];
    }
  }
  return result;
}

// Below the root the matrix is positive definite, so a Cholesky factorization tells on which side a trial lies, and
// serves for inverse iteration from there. The variance that zeroes the form of any vector lies above the root. That is
// ten times as fast as the paper's way, which solves for every eigenvalue at each step.
std::optional<CorrectedMoments::Root> CorrectedMoments::first_root() const {
  constexpr double kRidge = 1e-14;  // Exact points leave M singular.
  constexpr double kTolerance = 1e-3;
  constexpr double kNearlyAll = 0.98;
  constexpr int kMostTrials = 30;
  const auto factors_at = [&](double c) {
    return Cholesky<kTerms>(m - c * n1 + c * c * n2 + kRidge * Matrix<kTerms>::Identity());
  };
  Cholesky<kTerms> factors = factors_at(0);
  if (!factors.succeeded()) return std::nullopt;
  Root root = {0, factors.solve(Terms::Ones()).normalized()};
  Terms first = n1.lazyProduct(root.null);
  Terms second = n2.lazyProduct(root.null);
  double below = 0;
  double above = kInfinity;
  const auto improve = [&] {
    const Terms next = factors.solve(first - (below + root.variance) * second).normalized();
    if (!(next.squaredNorm() > 0)) return;
    root.null = next;
    first = n1.lazyProduct(next);
    second = n2.lazyProduct(next);
    const double constant = std::max(0.0, next.dot(m.lazyProduct(next)));
    const double linear = next.dot(first);
    const double zero = 2 * constant / (linear + std::sqrt(square(linear) - 4 * constant * next.dot(second)));
    // Noise near the size of the patch may leave no root at all.
    root.variance = zero >= 0 ? zero : std::max(0.0, constant / linear);
  };
  improve();
  double share = kNearlyAll;
  for (int trial = 0; trial < kMostTrials; ++trial) {
    improve();
    above = std::min(above, std::max(below, root.variance));
    if (!(above - below > kTolerance * above)) break;
    const double c = std::lerp(below, above, share);
    const Cholesky<kTerms> tried = factors_at(c);
    share = tried.succeeded() ? kNearlyAll : 0.5;
    (tried.succeeded() ? below : above) = c;
    if (tried.succeeded()) factors = tried;
  }
  return root.null.allFinite() && std::isfinite(root.variance) ? std::optional(root) : std::nullopt;
}

}  // namespace rangeseg
