#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <utility>

#include "base/numbers.hpp"
#include "rangeseg/image.hpp"

/// Unrolls a short loop of fixed length, so that its indices become constants.
#if defined(__GNUC__)
#define RANGESEG_UNROLL _Pragma("GCC unroll 40")
#else
#define RANGESEG_UNROLL
#endif

namespace rangeseg {

template <int Rows, int Columns = Rows>
using Matrix = Eigen::Matrix<double, Rows, Columns>;
template <int Size>
using Vector = Matrix<Size, 1>;
using Vector3 = Vector<3>;

inline Vector3 to_vector(const Vec3& v) { return {v[0], v[1], v[2]}; }
inline Vec3 to_array(const Vector3& v) { return {v[0], v[1], v[2]}; }

/// Either way along an axis would do. This factor makes its largest component positive, so that repeated scans agree.
inline double sense_of(const Vector3& axis) { return axis.maxCoeff() >= -axis.minCoeff() ? 1 : -1; }

/// The eigenvalues of a symmetric matrix, smallest first, and its eigenvectors as columns.
[[nodiscard]] std::pair<Vector3, Matrix<3>> principal_axes(const Matrix<3>& symmetric);
/// The same in closed form, which is faster but leaves small eigenvalues with few digits.
[[nodiscard]] std::pair<Vector3, Matrix<3>> quick_principal_axes(const Matrix<3>& symmetric);

}  // namespace rangeseg
