#pragma once

#include "base/linear.hpp"

namespace rangeseg {

/// L D L' of the top left corner of a small symmetric matrix, without pivoting.
///
/// Eigen's decompositions spend most of their time on block bookkeeping at these sizes, and a frame needs hundreds.
template <int Capacity>
class Cholesky {
 public:
  explicit Cholesky(const Matrix<Capacity>& matrix, int size = Capacity) : upper_(matrix), size_(size) {
    for (int j = 0; j < size; ++j) {
      double pivot = upper_(j, j);
      Vector<Capacity> scaled;
      for (int i = 0; i < j; ++i) {
        double value = upper_(i, j);
        for (int k = 0; k < i; ++k) value -= upper_(k, i) * scaled[k];
        scaled[i] = value;
        upper_(i, j) = value * upper_(i, i);
        pivot -= value * upper_(i, j);
      }
      if (!(pivot > kRounding * upper_(j, j))) return;
      upper_(j, j) = 1 / pivot;
    }
    succeeded_ = true;
  }

  /// Whether the corner is positive definite beyond rounding.
  [[nodiscard]] bool succeeded() const { return succeeded_; }

  /// Zero outside the corner.
  [[nodiscard]] Vector<Capacity> solve(const Vector<Capacity>& b) const {
    Vector<Capacity> x = Vector<Capacity>::Zero();
    for (int j = 0; j < size_; ++j) {
      double value = b[j];
      for (int k = 0; k < j; ++k) value -= upper_(k, j) * x[k];
      x[j] = value;
    }
    for (int j = 0; j < size_; ++j) x[j] *= upper_(j, j);
    for (int j = size_ - 1; j > 0; --j) {
      for (int k = 0; k < j; ++k) x[k] -= upper_(k, j) * x[j];
    }
    return x;
  }

 private:
  static constexpr double kRounding = 1e-15;

  /// L' above the diagonal, and 1 / D on it.
  Matrix<Capacity> upper_;
  int size_;
  bool succeeded_ = false;
};

}  // namespace rangeseg
