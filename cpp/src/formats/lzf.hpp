#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace rangeseg {

/// Decompresses LZF, as in PCD files. Throws std::invalid_argument unless it yields exactly `size` bytes.
[[nodiscard]] std::vector<std::uint8_t> decompress_lzf(std::span<const std::uint8_t> packed, std::size_t size);

}  // namespace rangeseg
