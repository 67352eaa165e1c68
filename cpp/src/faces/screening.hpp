#pragma once

#include <vector>

#include "regions/test_limits.hpp"

namespace rangeseg {

/// For each face, why it is not one to report; Reason::labelled if it is. Members must be in the order of their cells.
[[nodiscard]] std::vector<Reason> screen(const TestLimits& tests, const Regions& faces);

}  // namespace rangeseg
