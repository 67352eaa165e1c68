#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "align/rigid.hpp"

namespace rangeseg::align {

/// Numbers the occupied cubes of an unbounded grid, in the order in which they are first met.
class Voxels {
 public:
  using Key = std::uint64_t;
  static constexpr int kNone = -1;

  explicit Voxels(float side) : per_length_(1 / side), slots_(std::size_t{1} << (64 - shift_)) {}

  struct Position {
    Key key;
    /// Within the cube, from 0 to 1.
    Vector3f within;
  };

  /// Coordinates wrap round after two million cubes.
  [[nodiscard]] Position position(const Vector3f& x) const {
    constexpr float kFarthest = 1e9F;
    Position position = {0, {}};
    for (int axis = 0; axis < 3; ++axis) {
      const float scaled = std::min(kFarthest, std::max(-kFarthest, x[axis] * per_length_));
      int whole = static_cast<int>(scaled);
      whole -= static_cast<int>(scaled < static_cast<float>(whole));
      position.key |= (static_cast<Key>(whole + kMask / 2) & kMask) << axis * kBits;
      position.within[axis] = scaled - static_cast<float>(whole);
    }
    return position;
  }
  [[nodiscard]] Key key(const Vector3f& x) const { return position(x).key; }
  /// What to add to a key for corner 0 to 7 of a block of 2 x 2 x 2 cubes.
  static constexpr Key corner(Key k) { return (k & 1) | (k >> 1 & 1) << kBits | (k >> 2) << 2 * kBits; }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int find(Key key) const { return slots_[place(key)].number; }

  int add(Key key) {
    Slot& slot = slots_[place(key)];
    if (slot.number != kNone) return slot.number;
    slot = {key, size_++};
    if (2 * static_cast<std::size_t>(size_) > slots_.size()) grow();
    return size_ - 1;
  }

 private:
  static constexpr int kBits = 21;
  static constexpr int kMask = (1 << kBits) - 1;
  struct Slot {
    Key key = 0;
    int number = kNone;
  };

  [[nodiscard]] std::size_t place(Key key) const {
    constexpr Key kGoldenRatio = 0x9E3779B97F4A7C15;
    std::size_t k = key * kGoldenRatio >> shift_;
    while (slots_[k].number != kNone && slots_[k].key != key) k = (k + 1) & (slots_.size() - 1);
    return k;
  }

  void grow() {
    std::vector<Slot> old(2 * slots_.size());
    old.swap(slots_);
    --shift_;
    for (const Slot& slot : old)
      if (slot.number != kNone) slots_[place(slot.key)] = slot;
  }

  float per_length_;
  int shift_ = 54;
  int size_ = 0;
  std::vector<Slot> slots_;
};

}  // namespace rangeseg::align
