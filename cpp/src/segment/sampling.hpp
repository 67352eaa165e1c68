#pragma once

#include "rangeseg/segment.hpp"
#include "segment/noise.hpp"

namespace rangeseg {

/// Throws std::invalid_argument if an option is out of range or does not suit the image.
void validate(const Options& options, const Image& image);

/// An image's samples and their noise.
struct Samples {
  Grid grid;
  Noise noise;
};

/// Chooses how densely to sample an image.
class Sampler {
 public:
  /// Valid until the next call.
  const Samples& sample(const Reader& reader, const Options& options);

 private:
  Samples sparse_;
  Samples dense_;
};

}  // namespace rangeseg
