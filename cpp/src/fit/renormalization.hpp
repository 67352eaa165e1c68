#pragma once

#include <optional>

#include "fit/moments.hpp"

namespace rangeseg {

/// The sum of the second derivatives along the three axes: how noise that is the same in all directions acts.
[[nodiscard]] Moments laplacian(const Moments& moments);

/// Moments, less what noise of variance c adds to them: M - c N1 + c^2 N2. M has a diagonal of about 1.
struct CorrectedMoments {
  struct Root {
    double variance;
    /// Of unit length.
    Terms null;
  };

  /// The least c from 0 on at which they have a null vector (Wang et al. 2002, Section 2.1.1).
  [[nodiscard]] std::optional<Root> first_root() const;

  Matrix<kTerms> m;
  Matrix<kTerms> n1;
  Matrix<kTerms> n2;
};

}  // namespace rangeseg
