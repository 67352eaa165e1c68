#include "fit/normal_equations.hpp"

#include "base/cholesky.hpp"

namespace rangeseg {

namespace {

/// Calls call<size>(): loops of a fixed length are several times faster.
template <int Size = 1, class Call>
auto with_size(int size, const Call& call) {
  if constexpr (Size < kMaxFreedom) {
    if (size > Size) return with_size<Size + 1>(size, call);
  }
  return call.template operator()<Size>();
}

}  // namespace

StepMatrix project(const Moments& moments, const Jacobian& jacobian, Kind kind) {
  if (kind == Kind::plane) {
    StepMatrix h = StepMatrix::Zero();
    const Matrix<4, 3> flat = jacobian.bottomLeftCorner<4, 3>();
    h.topLeftCorner<3, 3>() = flat.transpose() * moments.flat_matrix() * flat;
    return h;
  }
  return project(moments.matrix(), jacobian, freedom(kind));
}

StepMatrix project(const Matrix<kTerms>& m, const Jacobian& jacobian, int size) {
  StepMatrix h = StepMatrix::Zero();
  for (int i = 0; i < size; ++i) {
    const Terms pulled = m.lazyProduct(jacobian.col(i));
    for (int j = 0; j <= i; ++j) h(i, j) = h(j, i) = pulled.dot(jacobian.col(j));
  }
  return h;
}

std::optional<Step> solve(const StepMatrix& h, const Step& b, int size) {
  return with_size(size, [&]<int Size>() -> std::optional<Step> {
    const Cholesky<Size> factors(h.topLeftCorner<Size, Size>());
    if (!factors.succeeded()) return std::nullopt;
    Step x = Step::Zero();
    x.head<Size>() = factors.solve(b.head<Size>());
    return x;
  });
}

std::optional<StepMatrix> invert(const StepMatrix& h, int size) {
  return with_size(size, [&]<int Size>() -> std::optional<StepMatrix> {
    const Cholesky<Size> factors(h.topLeftCorner<Size, Size>());
    if (!factors.succeeded()) return std::nullopt;
    StepMatrix inverse = StepMatrix::Zero();
    inverse.topLeftCorner<Size, Size>() = factors.inverse();
    return inverse;
  });
}

std::optional<StepMatrix> invert(const StepMatrix& h, const Model& model, const Held& held) {
  if (!held.curvature && !held.axis) return invert(h, freedom(model.kind));
  const StepMatrix steps = model.free_steps(held);
  StepMatrix reduced = steps.transpose().lazyProduct(h).eval().lazyProduct(steps);
  reduced.diagonal() += Step::Ones() - steps.diagonal();
  const std::optional<StepMatrix> inverse = invert(reduced, freedom(model.kind));
  if (!inverse) return std::nullopt;
  return steps.lazyProduct(*inverse).eval().lazyProduct(steps.transpose());
}

}  // namespace rangeseg
