#include "base/threads.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <new>
#include <thread>
#include <vector>

#ifndef _WIN32
#include <pthread.h>
#endif
#ifdef __linux__
#include <sched.h>
#endif

#include "rangeseg/interrupt.hpp"

namespace rangeseg {
namespace {

/// How long an idle worker stays awake, since waking it costs as much as a task; and how long under Wakefulness.
constexpr std::chrono::microseconds kSpinTime{100};
constexpr std::chrono::microseconds kVigil{3000};
std::atomic<int> vigils = 0;
/// Memory bandwidth is spent long before this.
constexpr int kMaxThreads = 64;

/// Each thread starts on a stretch of the tasks of its own, and then helps with the others. So one part of an input
/// stays in the cache of one core from stage to stage.
class Job {
 public:
  Job(int count, int threads, const std::function<void(int)>& task) : stretches_(threads), task_(task) {
    const auto border = [&](std::int64_t seat) { return static_cast<int>(count * seat / threads); };
    for (int seat = 0; seat < threads; ++seat) {
      stretches_[seat].next = border(seat);
      stretches_[seat].end = border(seat + 1);
    }
  }

  void work(int seat) noexcept {
    try {
      for (std::size_t turn = 0; turn < stretches_.size(); ++turn) {
        Stretch& stretch = stretches_[(seat + turn) % stretches_.size()];
        for (int k = stretch.next++; k < stretch.end && !failed_; k = stretch.next++) {
          InterruptScope::check();
          task_(k);
        }
      }
    } catch (...) {
      if (!failed_.exchange(true)) error_ = std::current_exception();
    }
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  /// In a cache line of its own.
  struct alignas(64) Stretch {
    std::atomic<int> next;
    int end;
  };

  std::vector<Stretch> stretches_;
  const std::function<void(int)>& task_;
  std::atomic<bool> failed_ = false;
  std::exception_ptr error_;
};

/// Never destroyed: its workers are detached, and a forked child simply abandons it.
class Pool {
 public:
  /// Returns false, having done nothing, if another call holds the pool.
  bool run(Job& job, int helpers) {
    if (held_.exchange(true)) return false;
    hire(helpers);
    job_ = &job;
    seats_ = helpers;
    wake();
    job.work(0);
    const int joined = helpers - seats_.exchange(0);
    while (finished_ != joined) std::this_thread::yield();
    finished_ = 0;
    held_ = false;
    return true;
  }

  void wake() {
    if (sleepers_ == 0) return;
    const std::scoped_lock lock(mutex_);
    wake_.notify_all();
  }

 private:
  void hire(int helpers) noexcept {
    try {
      for (; workers_ < helpers; ++workers_) std::thread([this] { serve(); }).detach();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): with fewer workers the caller does more itself.
    }
  }

  [[noreturn]] void serve() {
    for (;;) {
      await_seat();
      int seats = seats_;
      if (seats > 0 && seats_.compare_exchange_strong(seats, seats - 1)) {
        job_->work(seats);
        ++finished_;
      }
    }
  }

  void await_seat() {
    const auto start = std::chrono::steady_clock::now();
    while (seats_ == 0 && std::chrono::steady_clock::now() - start < (vigils > 0 ? kVigil : kSpinTime))
      std::this_thread::yield();
    if (seats_ > 0) return;
    std::unique_lock lock(mutex_);
    ++sleepers_;
    // Any wake-up leads to more spinning, so a worker that comes too late for one job is ready for the next.
    if (seats_ == 0) wake_.wait(lock);
    --sleepers_;
  }

  std::atomic<bool> held_ = false;
  std::atomic<int> seats_ = 0;
  std::atomic<int> finished_ = 0;
  std::atomic<int> sleepers_ = 0;
  Job* job_ = nullptr;
  int workers_ = 0;
  std::mutex mutex_;
  std::condition_variable wake_;
};

Pool* start_pool() noexcept;
Pool* pool = start_pool();

Pool* start_pool() noexcept {
#ifndef _WIN32
  pthread_atfork(nullptr, nullptr, [] { pool = new (std::nothrow) Pool; });
#endif
  return new (std::nothrow) Pool;
}

}  // namespace

Wakefulness::Wakefulness(int threads) : counted_(threads != 1) {
  if (!counted_) return;
  ++vigils;
  if (pool != nullptr) pool->wake();
}
Wakefulness::~Wakefulness() { vigils -= counted_ ? 1 : 0; }

int available_threads() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void parallel_for(int threads, int count, const std::function<void(int)>& task) {
  const int helpers = std::min({thread_count(threads), count, kMaxThreads}) - 1;
  Job job(count, std::max(1, helpers + 1), task);
  if (helpers <= 0 || pool == nullptr || !pool->run(job, helpers)) job.work(0);
  job.rethrow();
}

}  // namespace rangeseg
