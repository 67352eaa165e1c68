#include "segment/validation.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace rangeseg {

void validate(const Options& options, std::size_t size) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw std::invalid_argument(message);
  };
  require(options.threads >= 0, "threads cannot be negative.");
  require(std::ranges::count(options.kinds, true) > 0, "kinds must allow at least one kind of surface.");
  require(options.min_pixels.value_or(kMinPixels) > 0, "min_pixels must be positive.");
  require(options.form_tolerance >= 0 && std::isfinite(options.form_tolerance),
          "form_tolerance must be a length of 0 or more.");
  require(options.noise.size() <= 1 || options.noise.size() == size,
          "noise needs one value, or one for each pixel or point.");
  require(options.mask.empty() || options.mask.size() == size, "mask needs one value for each pixel or point.");
}

}  // namespace rangeseg
