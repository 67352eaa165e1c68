#pragma once

#include "rangeseg/segment.hpp"
#include "sources/image/noise/image_noise.hpp"

namespace rangeseg {

/// An image's samples and their noise.
struct Samples {
  Grid grid;
  ImageNoise noise;
};

/// Chooses how densely to sample an image, and carries that and the noise over to the next image of a stream.
class Sampler {
 public:
  /// Valid until the next call.
  const Samples& sample(const Reader& reader, const Options& options);
  /// Makes the next image the first of a stream.
  void forget() { frames_left_ = 0; }

 private:
  /// What the images of one stream have in common.
  struct Stream {
    int rows;
    int columns;
    std::size_t layout;
    Detail detail;
    bool is_published;
    bool operator==(const Stream&) const = default;
  };

  const Samples& measure(const Reader& reader, const Options& options);

  Samples sparse_;
  Samples dense_;
  Stream stream_ = {};
  bool is_dense_ = false;
  int frames_left_ = 0;
};

}  // namespace rangeseg
