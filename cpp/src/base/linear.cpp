#include "base/linear.hpp"

#include <Eigen/Eigenvalues>

namespace rangeseg {

std::pair<Vector3, Matrix<3>> principal_axes(const Matrix<3>& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Matrix<3>> solver(symmetric);
  return {solver.eigenvalues(), solver.eigenvectors()};
}

std::pair<Vector3, Matrix<3>> quick_principal_axes(const Matrix<3>& symmetric) {
  Eigen::SelfAdjointEigenSolver<Matrix<3>> solver;
  solver.computeDirect(symmetric);
  return {solver.eigenvalues(), solver.eigenvectors()};
}

}  // namespace rangeseg
