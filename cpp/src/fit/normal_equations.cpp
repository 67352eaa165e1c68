#include "fit/normal_equations.hpp"

#include "base/cholesky.hpp"

namespace rangeseg {

StepMatrix project(const Moments& moments, const Jacobian& jacobian, Kind kind) {
  StepMatrix h = StepMatrix::Zero();
  if (kind == Kind::plane) {
    const Matrix<4, 3> flat = jacobian.bottomLeftCorner<4, 3>();
    h.topLeftCorner<3, 3>() = flat.transpose() * moments.flat_matrix() * flat;
    return h;
  }
  const Matrix<kTerms> m = moments.matrix();
  for (int i = 0; i < freedom(kind); ++i) {
    const Terms pulled = m.lazyProduct(jacobian.col(i));
    for (int j = 0; j <= i; ++j) h(i, j) = h(j, i) = pulled.dot(jacobian.col(j));
  }
  return h;
}

std::optional<Step> solve(const StepMatrix& h, const Step& b, int size) {
  const Cholesky<kMaxFreedom> factors(h, size);
  if (!factors.succeeded()) return std::nullopt;
  return factors.solve(b);
}

std::optional<StepMatrix> invert(const StepMatrix& h, int size) {
  const Cholesky<kMaxFreedom> factors(h, size);
  if (!factors.succeeded()) return std::nullopt;
  StepMatrix inverse = StepMatrix::Zero();
  for (int k = 0; k < size; ++k) inverse.col(k) = factors.solve(Step::Unit(k));
  return (inverse + inverse.transpose()) / 2;
}

}  // namespace rangeseg
