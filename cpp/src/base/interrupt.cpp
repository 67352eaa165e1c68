#include "rangeseg/interrupt.hpp"

#include <chrono>
#include <utility>

namespace rangeseg {
namespace {

/// Seconds: prompt to a person, and rare enough that a frame-rate call never polls.
constexpr double kPollInterval = 0.05;

thread_local InterruptScope* innermost = nullptr;

double now() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

}  // namespace

InterruptScope::InterruptScope(std::function<void()> poll)
    : poll_(std::move(poll)), outer_(innermost), due_(now() + kPollInterval) {
  innermost = this;
}

InterruptScope::~InterruptScope() { innermost = outer_; }

void InterruptScope::check() {
  if (innermost == nullptr || now() < innermost->due_) return;
  innermost->poll_();
  innermost->due_ = now() + kPollInterval;
}

}  // namespace rangeseg
