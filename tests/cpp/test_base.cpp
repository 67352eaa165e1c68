#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

#include "base/chi_square.hpp"
#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "rangeseg/interrupt.hpp"
#include "testing.hpp"

namespace rangeseg::testing {
namespace {

TEST_CASE("chi square limits match the tables") {
  CHECK_NEAR(chi_square_limit(0.05, 1), 3.841, 1e-3);
  CHECK_NEAR(chi_square_limit(0.05, 4), 9.488, 1e-3);
  CHECK_NEAR(chi_square_limit(0.01, 9), 21.666, 1e-3);
  CHECK_NEAR(chi_square_limit(0.001, 3), 16.266, 1e-3);
}

TEST_CASE("chi square tails match their closed forms") {
  for (const double x : {0.1, 1.0, 7.0, 60.0}) {
    CHECK_NEAR(chi_square_tail(x, 1) / std::erfc(std::sqrt(x / 2)), 1, 1e-9);
    CHECK_NEAR(chi_square_tail(x, 4) / ((1 + x / 2) * std::exp(-x / 2)), 1, 1e-9);
  }
}

TEST_CASE("a chi square limit undoes the tail") {
  for (int dof = 1; dof <= 9; ++dof) {
    for (const double level : {0.4, 1e-4, 1e-15}) {
      CHECK_NEAR(chi_square_tail(chi_square_limit(level, dof), dof) / level, 1, 1e-4);
    }
  }
}

TEST_CASE("the variance ratio limit is near the exact one") {
  constexpr double kDeviationsAtOnePercent = 2.3263;
  CHECK_NEAR(variance_ratio_limit(kDeviationsAtOnePercent, 15), chi_square_limit(0.01, 15) / 15, 0.01);
}

TEST_CASE("a quantile is the value of that rank once sorted, with ties or without") {
  Gaussian random;
  for (const int size : {1, 2, 3, 10, 157, 5000}) {
    for (const double levels : {0.0, 1.0, 1e6}) {
      std::vector<double> values(size);
      for (double& value : values) value = std::round(levels * random());
      std::vector<double> sorted = values;
      std::ranges::sort(sorted);
      for (const double share : {0.68, 0.0, 0.5, 1.0})
        CHECK(quantile<double>(values, share) == sorted[std::lround(share * (size - 1))]);
    }
  }
}

/// Whether every task of a parallel loop ran exactly once.
bool runs_each_once(int threads, int size) {
  std::vector<int> runs(size);
  parallel_chunks(threads, size, 7, [&](int begin, int end) {
    for (int k = begin; k < end; ++k) ++runs[k];
  });
  return std::ranges::count(runs, 1) == size;
}

TEST_CASE("the pool runs each task once") {
  for (const int threads : {0, 1, 2, 5}) {
    for (const int size : {0, 1, 7, 8, 1000}) CHECK(runs_each_once(threads, size));
  }
}

TEST_CASE("the pool passes on an exception and still works") {
  CHECK_THROWS_AS(parallel_for(4, 100,
                               [](int k) {
                                 if (k == 50) throw std::domain_error("task");
                               }),
                  std::domain_error);
  CHECK(runs_each_once(4, 1000));
}

TEST_CASE("the pool serves nested and simultaneous calls") {
  std::atomic<int> good = 0;
  const auto nested = [&] { parallel_for(3, 20, [&](int /*task*/) { good += runs_each_once(3, 100) ? 1 : 0; }); };
  std::thread other(nested);
  nested();
  other.join();
  CHECK(good == 40);
}

TEST_CASE("an interrupt stops a parallel loop") {
  constexpr int kTasks = 10'000;
  const InterruptScope scope([] { throw std::domain_error("stop"); });
  std::atomic<int> done = 0;
  CHECK_THROWS_AS(parallel_for(2, kTasks,
                               [&](int /*task*/) {
                                 std::this_thread::sleep_for(std::chrono::milliseconds(1));
                                 ++done;
                               }),
                  std::domain_error);
  CHECK(done < kTasks);
}

}  // namespace
}  // namespace rangeseg::testing
