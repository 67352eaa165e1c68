#pragma once

#include <optional>
#include <vector>

#include "regions/contacts.hpp"
#include "regions/test_limits.hpp"

namespace rangeseg {

/// The surface that serves for two neighbours, if they are one: by the homogeneity test, or as parts of one uneven face
/// with no ledge along their border.
[[nodiscard]] std::optional<Model> common_surface(const TestLimits& tests, const Region& large, const Region& small,
                                                  const std::vector<Link>& border);

}  // namespace rangeseg
