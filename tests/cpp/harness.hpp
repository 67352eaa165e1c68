#pragma once

#include <cmath>
#include <optional>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>

namespace rangeseg::testing {

/// Adds a test to those that main runs.
bool enlist(const char* name, void (*test)()) noexcept;

/// Ends the test that is running.
[[noreturn]] void fail(const char* file, int line, const std::string& message);

inline void check(bool holds, const char* file, int line, const char* text) {
  if (!holds) fail(file, line, text);
}

inline void check_near(double value, double wanted, double tolerance, const char* file, int line, const char* text) {
  if (std::abs(value - wanted) <= tolerance) return;
  std::ostringstream message;
  message << text << " is " << value << ", not within " << tolerance << " of " << wanted;
  fail(file, line, message.str());
}

template <class Error, class Call>
bool throws(const Call& call) {
  try {
    static_cast<void>(call());
  } catch (const Error&) {
    return true;
  }
  return false;
}

/// The value, or the end of the test if there is none.
template <class T>
T present(const std::optional<T>& value) {
  if (!value) throw std::runtime_error("An optional value is missing.");
  return *value;
}

/// Standard normal numbers, the same in every run.
class Gaussian {
 public:
  double operator()() { return normal_(engine_); }

 private:
  std::mt19937 engine_{1};  // NOLINT(bugprone-random-generator-seed)
  std::normal_distribution<double> normal_;
};

}  // namespace rangeseg::testing

#define TEST(name)                                                                           \
  void name();                                                                               \
  [[maybe_unused]] const bool name##_is_enlisted = ::rangeseg::testing::enlist(#name, name); \
  void name()

#define CHECK(...) ::rangeseg::testing::check(static_cast<bool>(__VA_ARGS__), __FILE__, __LINE__, #__VA_ARGS__)
#define CHECK_NEAR(value, wanted, tolerance) \
  ::rangeseg::testing::check_near(value, wanted, tolerance, __FILE__, __LINE__, #value)
#define CHECK_THROWS(Error, ...) CHECK(::rangeseg::testing::throws<Error>([&] { return __VA_ARGS__; }))
