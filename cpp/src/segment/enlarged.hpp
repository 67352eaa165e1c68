#pragma once

#include "sources/image/enlargement.hpp"

namespace rangeseg {

/// The scene of an enlarged image, from that of its original. `mask` is the enlarged image's.
[[nodiscard]] Scene enlarged(const Scene& original, const Enlargement& enlargement, const Image& image,
                             std::span<const std::uint8_t> mask);

}  // namespace rangeseg
