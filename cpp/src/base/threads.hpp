#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <vector>

namespace rangeseg {

/// The number of cores that this process may use.
[[nodiscard]] int available_threads();

/// How many threads a setting stands for.
[[nodiscard]] inline int thread_count(int threads) { return threads > 0 ? threads : available_threads(); }

/// Calls task(0) ... task(count - 1) on up to `threads` threads (0: all available), and rethrows a task's exception.
///
/// Results do not depend on the thread count as long as each task writes only its own output.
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

/// All that task(k, found) appends to `found` for each k in [0, size), in that order.
template <class Item, class Task>
std::vector<Item> parallel_collect(int threads, int size, int chunk, const Task& task) {
  std::vector<std::vector<Item>> parts((size + chunk - 1) / chunk);
  parallel_chunks(threads, size, chunk, [&](int begin, int end) {
    std::vector<Item> found;
    for (int k = begin; k < end; ++k) task(k, found);
    parts[begin / chunk] = std::move(found);
  });
  std::vector<Item> all;
  for (std::vector<Item>& part : parts) std::ranges::move(part, std::back_inserter(all));
  return all;
}

}  // namespace rangeseg
