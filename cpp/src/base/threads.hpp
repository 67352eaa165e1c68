#pragma once

#include <algorithm>
#include <functional>

namespace rangeseg {

/// The number of cores that this process may use.
[[nodiscard]] int available_threads();

/// Calls task(0) ... task(count - 1) on up to `threads` threads (0: all available), and rethrows a task's exception.
///
/// Tasks start in order. Results do not depend on the thread count as long as each task writes only its own output.
/// While another call holds the pool, the tasks run on the calling thread. The pool survives fork.
void parallel_for(int threads, int count, const std::function<void(int)>& task);

/// While it lives, idle workers stay awake for some milliseconds: the serial steps of a frame are no reason to sleep.
class Wakefulness {
 public:
  explicit Wakefulness(int threads);
  ~Wakefulness();
  Wakefulness(const Wakefulness&) = delete;
  Wakefulness& operator=(const Wakefulness&) = delete;

 private:
  bool counted_;
};

/// Calls task(begin, end) on consecutive chunks of [0, size).
template <class Task>
void parallel_chunks(int threads, int size, int chunk, const Task& task) {
  parallel_for(threads, (size + chunk - 1) / chunk, [&](int k) { task(k * chunk, std::min(size, (k + 1) * chunk)); });
}

}  // namespace rangeseg
