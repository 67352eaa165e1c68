#pragma once

#include "bindings.hpp"
#include "rangeseg/segment.hpp"

namespace rangeseg::bindings {

/// Options with the array that they view.
struct OwnedOptions {
  [[nodiscard]] Options with(const MaskArray& mask, int threads = 0) const {
    Options all = options;
    all.threads = threads;
    all.mask = span_of(mask);
    return all;
  }

  Options options;
  Array<float> noise;
};

}  // namespace rangeseg::bindings
