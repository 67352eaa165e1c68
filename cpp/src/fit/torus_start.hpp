#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shapes/model.hpp"

namespace rangeseg {

/// Rough tori through points that hold few outliers, the closest first. Either side of them may be positive. There are
/// none if the points are too few. `axis` is a unit direction, where that is known.
[[nodiscard]] std::vector<Model> torus_starts(std::span<const Vector3> points, const std::optional<Vector3>& axis = {});

}  // namespace rangeseg
