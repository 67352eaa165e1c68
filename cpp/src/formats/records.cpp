#include "formats/records.hpp"

#include <stdexcept>

namespace rangeseg {
namespace {

void require(bool intact) {
  if (!intact) throw std::invalid_argument("The file is truncated: its lists end early. Copy or export it again.");
}

}  // namespace

std::vector<std::int64_t> record_offsets(std::span<const std::uint8_t> bytes, std::size_t start, std::size_t count,
                                         std::span<const PropertySize> properties, bool big_endian) {
  require(start <= bytes.size() && count <= bytes.size() - start);
  std::vector<std::int64_t> offsets = {static_cast<std::int64_t>(start)};
  offsets.reserve(count + 1);
  for (std::size_t at = start; offsets.size() <= count;) {
    for (const auto& [length_size, item_size] : properties) {
      require(length_size <= bytes.size() - at);
      std::size_t items = length_size == 0 ? 1 : 0;
      for (std::size_t k = 0; k < length_size; ++k) {
        items = items << 8U | bytes[at + (big_endian ? k : length_size - 1 - k)];
      }
      at += length_size;
      require(items <= bytes.size() && items * item_size <= bytes.size() - at);
      at += items * item_size;
    }
    offsets.push_back(static_cast<std::int64_t>(at));
  }
  return offsets;
}

}  // namespace rangeseg
