#include "formats/records.hpp"

#include <stdexcept>

namespace rangeseg {
namespace {

void require_whole_lists(bool intact) {
  if (!intact) throw std::invalid_argument("The file is truncated: its lists end early. Copy or export it again.");
}

}  // namespace

Lists read_lists(std::span<const std::uint8_t> bytes, std::size_t start, std::size_t count,
                 std::span<const PropertySize> properties, bool big_endian, std::size_t wanted) {
  require_whole_lists(start <= bytes.size() && count <= bytes.size() - start);
  Lists lists = {{}, {}, start};
  std::size_t& at = lists.end;
  for (std::size_t record = 0; record < count; ++record) {
    for (std::size_t property = 0; property < properties.size(); ++property) {
      const auto [length_size, item_size] = properties[property];
      require_whole_lists(length_size <= bytes.size() - at);
      std::size_t items = length_size == 0 ? 1 : 0;
      for (std::size_t k = 0; k < length_size; ++k) {
        items = items << 8U | bytes[at + (big_endian ? k : length_size - 1 - k)];
      }
      at += length_size;
      require_whole_lists(items <= bytes.size() && items * item_size <= bytes.size() - at);
      const std::span own = bytes.subspan(at, items * item_size);
      at += own.size();
      if (property != wanted) continue;
      lists.sizes.push_back(static_cast<std::int32_t>(items));
      lists.items.insert(lists.items.end(), own.begin(), own.end());
    }
  }
  return lists;
}

}  // namespace rangeseg
