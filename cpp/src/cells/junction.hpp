#pragma once

#include "base/linear.hpp"

namespace rangeseg {

/// Two regions whose surfaces touch without crossing, the lower number first, and what parts them:
/// normal . d + d' form d = 0, with d from `point`.
struct Junction {
  int first;
  int second;
  /// Toward the first.
  Vector3 normal;
  Vector3 point;
  /// Zero but round a torus.
  Matrix<3> form = Matrix<3>::Zero();
};

}  // namespace rangeseg
