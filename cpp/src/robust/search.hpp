#pragma once

#include <vector>

#include "robust/problem.hpp"

namespace rangeseg::robust {

/// A few rough models, the likeliest first, one of which should be near the surface that most of the points lie on.
[[nodiscard]] std::vector<Model> search(const Points& points, const Problem& problem);

}  // namespace rangeseg::robust
