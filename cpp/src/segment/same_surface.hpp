#pragma once

#include <functional>
#include <span>
#include <vector>

#include "rangeseg/surface.hpp"

namespace rangeseg {

/// Sorts surfaces into groups, by their places in `surfaces`. Each goes to the first group whose first member passes
/// the homogeneity test with it and that admits(group, surface), so that no chain of vague ones links two others.
/// Returns the labels of the groups of two or more.
[[nodiscard]] std::vector<std::vector<int>> group_surfaces(std::span<const Surface> surfaces, double significance,
                                                           const std::function<bool(int, int)>& admits);

}  // namespace rangeseg
