#pragma once

#include <optional>

#include "fit/moments.hpp"
#include "shapes/model.hpp"

namespace rangeseg {

/// J' M J over the free parameters of a kind. For a plane only the moments up to degree 2 are read.
[[nodiscard]] StepMatrix project(const Moments& moments, const Jacobian& jacobian, Kind kind);
[[nodiscard]] StepMatrix project(const Matrix<kTerms>& moments, const Jacobian& jacobian, int size);

/// Solves H x = b over the first `size` rows, H being symmetric. Nothing unless it is positive definite there.
[[nodiscard]] std::optional<Step> solve(const StepMatrix& h, const Step& b, int size);
[[nodiscard]] std::optional<StepMatrix> invert(const StepMatrix& h, int size);

/// The inverse of H over the steps of a model that keep what is held. It gives no variance to any other.
[[nodiscard]] std::optional<StepMatrix> invert(const StepMatrix& h, const Model& model, const Held& held);

}  // namespace rangeseg
