#include "fit/moments.hpp"

namespace rangeseg {
namespace {

using Sums = Vector<kMonomials>;

/// How fast the sums change as every point moves along `direction`.
Sums derivative(const Sums& sums, const Vector3& direction) {
  Sums result = Sums::Zero();
  RANGESEG_UNROLL
  for (int k = 0; k < kMonomials; ++k) {
    RANGESEG_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      if (kPowers[k][axis] > 0) result[k] += kPowers[k][axis] * direction[axis] * sums[kQuotient[k][axis]];
    }
  }
  return result;
}

}  // namespace

void Moments::add(const Vector3& point, double weight) {
  const Terms terms = terms_of(point);
  RANGESEG_UNROLL
  for (int k = 0; k < kMonomials; ++k) sums[k] += weight * terms[kFactors[k][0]] * terms[kFactors[k][1]];
}

Matrix<kTerms> Moments::matrix() const { return products<kTerms>(); }

Moments Moments::moved(const Vector3& offset) const {
  // The Taylor series, which ends at the fourth order.
  Moments result = *this;
  Sums term = sums;
  for (int order = 1; order <= 4; ++order) {
    term = derivative(term, offset / order);
    result.sums += term;
  }
  return result;
}

Moments Moments::second_derivative(const Vector<4>& direction) const {
  // Each monomial is of degree 4 in (x, y, z, 1), so the last coordinate has the power `rest`.
  const Sums once = derivative(sums, direction.head<3>());
  Moments result{derivative(once, direction.head<3>())};
  for (int k = 0; k < kMonomials; ++k) {
    const int rest = 4 - kPowers[k][0] - kPowers[k][1] - kPowers[k][2];
    result.sums[k] += rest * direction[3] * (2 * once[k] + (rest - 1) * direction[3] * sums[k]);
  }
  return result;
}

}  // namespace rangeseg
