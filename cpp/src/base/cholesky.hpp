#pragma once

#include "base/linear.hpp"

namespace rangeseg {

/// L D L' of a small symmetric matrix, without pivoting.
///
/// Eigen's decompositions spend most of their time on block bookkeeping at these sizes, and a frame needs hundreds.
template <int Size>
class Cholesky {
 public:
  explicit Cholesky(const Matrix<Size>& matrix) : lower_(matrix) {
    // Each column updates those to its right at once, which leaves no long chain of dependent sums.
    RANGESEG_UNROLL
    for (int j = 0; j < Size; ++j) {
      succeeded_ &= lower_(j, j) > kRounding * matrix(j, j);
      const double inverse = 1 / lower_(j, j);
      lower_(j, j) = inverse;
      RANGESEG_UNROLL
      for (int k = j + 1; k < Size; ++k) {
        const double factor = lower_(k, j) * inverse;
        RANGESEG_UNROLL
        for (int i = k; i < Size; ++i) lower_(i, k) -= lower_(i, j) * factor;
        lower_(k, j) = factor;
      }
    }
  }

  /// Whether the matrix is positive definite beyond rounding.
  [[nodiscard]] bool succeeded() const { return succeeded_; }

  /// How many of its eigenvalues are negative, by Sylvester's law of inertia.
  [[nodiscard]] int negatives() const { return static_cast<int>((lower_.diagonal().array() < 0).count()); }

  [[nodiscard]] Vector<Size> solve(Vector<Size> x) const {
    RANGESEG_UNROLL
    for (int j = 0; j < Size; ++j) {
      RANGESEG_UNROLL
      for (int i = j + 1; i < Size; ++i) x[i] -= lower_(i, j) * x[j];
      x[j] *= lower_(j, j);
    }
    RANGESEG_UNROLL
    for (int j = Size - 1; j > 0; --j) {
      RANGESEG_UNROLL
      for (int i = 0; i < j; ++i) x[i] -= lower_(j, i) * x[j];
    }
    return x;
  }

  /// Faster than solving for each column, and exactly symmetric.
  [[nodiscard]] Matrix<Size> inverse() const {
    // X = 1 / L has the same shape as L, and the inverse is X' X / D.
    Matrix<Size> x;
    RANGESEG_UNROLL
    for (int i = 0; i < Size; ++i) {
      x(i, i) = 1;
      RANGESEG_UNROLL
      for (int j = 0; j < i; ++j) {
        x(i, j) = -lower_(i, j);
        RANGESEG_UNROLL
        for (int k = j + 1; k < i; ++k) x(i, j) -= lower_(i, k) * x(k, j);
      }
    }
    Matrix<Size> result = Matrix<Size>::Zero();
    RANGESEG_UNROLL
    for (int k = 0; k < Size; ++k) {
      RANGESEG_UNROLL
      for (int j = 0; j <= k; ++j) {
        const double scaled = x(k, j) * lower_(k, k);
        RANGESEG_UNROLL
        for (int i = 0; i <= j; ++i) result(j, i) = result(i, j) += x(k, i) * scaled;
      }
    }
    return result;
  }

 private:
  static constexpr double kRounding = 1e-15;

  /// L below the diagonal, and 1 / D on it.
  Matrix<Size> lower_;
  bool succeeded_ = true;
};

}  // namespace rangeseg
