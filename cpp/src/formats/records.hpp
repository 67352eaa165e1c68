#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace rangeseg {

/// A property of a PLY record: the bytes of its length (0 unless it is a list), and of each item.
using PropertySize = std::pair<std::size_t, std::size_t>;

/// The length of one property's list in each record, and the bytes of all their items in turn.
struct Lists {
  std::vector<std::int32_t> sizes;
  std::vector<std::uint8_t> items;
  /// The offset after the last record.
  std::size_t end;
};

/// Property number `wanted` of `count` binary records with lists. Throws std::invalid_argument if `bytes` ends first.
[[nodiscard]] Lists read_lists(std::span<const std::uint8_t> bytes, std::size_t start, std::size_t count,
                               std::span<const PropertySize> properties, bool big_endian, std::size_t wanted);

}  // namespace rangeseg
