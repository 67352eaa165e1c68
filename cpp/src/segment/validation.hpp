#pragma once

#include "rangeseg/segment.hpp"

namespace rangeseg {

/// Throws std::invalid_argument if an option is out of range or does not suit an input of `size` pixels or points.
void validate(const Options& options, std::size_t size);

}  // namespace rangeseg
