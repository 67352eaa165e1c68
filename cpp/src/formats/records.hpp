#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace rangeseg {

/// A property of a PLY record: the bytes of its length (0 unless it is a list), and of each item.
using PropertySize = std::pair<std::size_t, std::size_t>;

/// Where each of `count` binary records with lists starts, and then where the last one ends.
///
/// Throws std::invalid_argument if `bytes` ends first.
[[nodiscard]] std::vector<std::int64_t> record_offsets(std::span<const std::uint8_t> bytes, std::size_t start,
                                                       std::size_t count, std::span<const PropertySize> properties,
                                                       bool big_endian);

}  // namespace rangeseg
