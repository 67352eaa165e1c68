#include "formats/lzf.hpp"

#include <cstring>
#include <stdexcept>

namespace rangeseg {
namespace {

/// The densest token, of 3 bytes, yields 264.
constexpr std::size_t kMaxExpansion = 88;
/// The longest literal run. Copying this many bytes at once, and overwriting the excess later, beats exact copies.
constexpr std::size_t kBlock = 32;
constexpr std::size_t kWord = 8;

void require(bool intact) {
  if (!intact) throw std::invalid_argument("The compressed data is truncated or damaged. Copy or export it again.");
}

void repeat(std::uint8_t* out, std::size_t distance, std::size_t length) {
  const std::uint8_t* from = out - distance;
  if (distance >= kWord) {
    for (std::size_t k = 0; k < length; k += kWord) std::memcpy(out + k, from + k, kWord);
  } else {
    for (std::size_t k = 0; k < length; ++k) out[k] = from[k];
  }
}

}  // namespace

std::vector<std::uint8_t> decompress_lzf(std::span<const std::uint8_t> packed, std::size_t size) {
  require(size <= packed.size() * kMaxExpansion);
  std::vector<std::uint8_t> bytes(size + kBlock);
  std::uint8_t* const out = bytes.data();
  std::size_t read = 0;
  std::size_t written = 0;
  while (read < packed.size()) {
    const std::size_t token = packed[read++];
    const std::size_t left = packed.size() - read;
    std::size_t length = token >> 5U;
    if (length == 0) {
      length = token + 1;
      require(length <= left && length <= size - written);
      if (left >= kBlock) {
        std::memcpy(out + written, &packed[read], kBlock);
      } else {
        std::memcpy(out + written, &packed[read], length);
      }
      read += length;
    } else {
      const bool is_long = length == 7;
      require(left >= (is_long ? 2U : 1U));
      length += 2 + (is_long ? packed[read++] : 0);
      const std::size_t distance = ((token & 31U) << 8U) + packed[read++] + 1;
      require(distance <= written && length <= size - written);
      repeat(out + written, distance, length);
    }
    written += length;
  }
  require(written == size);
  bytes.resize(size);
  return bytes;
}

}  // namespace rangeseg
