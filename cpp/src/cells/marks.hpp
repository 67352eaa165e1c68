#pragma once

#include <utility>
#include <vector>

#include "base/pages.hpp"

namespace rangeseg {

/// The cells that a walk has come by. Starting the next walk costs nothing.
class Marks {
 public:
  explicit Marks(int cells) { make_room(walk_of_, cells); }

  void clear() { ++walk_; }
  [[nodiscard]] bool has(int cell) const { return walk_of_[cell] == walk_; }
  /// Marks a cell. Returns whether it was new to this walk.
  bool visit(int cell) { return std::exchange(walk_of_[cell], walk_) != walk_; }

 private:
  std::vector<int> walk_of_;
  int walk_ = 1;
};

}  // namespace rangeseg
