#pragma once

#include <span>
#include <vector>

#include "align/overlay.hpp"

namespace rangeseg::align {

/// The motion that runs most nearly along two surfaces that are in contact.
class LoosestMotion {
 public:
  explicit LoosestMotion(std::span<const Contact> contacts);

  /// Whether nothing holds it.
  [[nodiscard]] bool is_free() const { return is_free_; }
  /// Equal steps of a whole turn about its axis, in the fixed surface's frame. None if it is more of a shift.
  [[nodiscard]] std::vector<Rigid> turns(int steps) const;

 private:
  Vector3f middle_ = Vector3f::Zero();
  /// The root mean square distance of the contacts from there.
  double radius_ = 0;
  /// A turn about the middle, and a shift.
  Vector<6> motion_ = Vector<6>::Zero();
  bool is_free_ = true;
};

}  // namespace rangeseg::align
