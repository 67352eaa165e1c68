#pragma once

#include "rangeseg/segment.hpp"

namespace rangeseg {

/// Throws std::invalid_argument if an option is out of range or does not suit the image.
void validate(const Options& options, const Image& image);

}  // namespace rangeseg
