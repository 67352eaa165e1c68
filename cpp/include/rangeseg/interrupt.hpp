#pragma once

#include <functional>

namespace rangeseg {

/// While it lives, long calls on this thread run `poll` about twenty times a second. To stop the call, throw from it.
class InterruptScope {
 public:
  explicit InterruptScope(std::function<void()> poll);
  ~InterruptScope();
  InterruptScope(const InterruptScope&) = delete;
  InterruptScope& operator=(const InterruptScope&) = delete;

  /// Runs the innermost scope's `poll`, if it is due.
  static void check();

 private:
  std::function<void()> poll_;
  InterruptScope* outer_;
  double due_;
};

}  // namespace rangeseg
