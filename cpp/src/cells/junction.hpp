#pragma once

#include "base/linear.hpp"

namespace rangeseg {

/// Two regions whose surfaces touch without crossing, the lower number first, and the plane that parts them.
struct Junction {
  int first;
  int second;
  /// Toward the first.
  Vector3 normal;
  Vector3 point;
};

}  // namespace rangeseg
