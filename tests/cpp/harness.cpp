#include "harness.hpp"

#include <iostream>
#include <map>
#include <string_view>

namespace rangeseg::testing {
namespace {

std::multimap<std::string_view, void (*)()>& tests() {
  static std::multimap<std::string_view, void (*)()> all;
  return all;
}

}  // namespace

bool enlist(const char* name, void (*test)()) noexcept {
  tests().emplace(name, test);
  return true;
}

void fail(const char* file, int line, const std::string& message) {
  throw std::runtime_error(std::string(file) + ":" + std::to_string(line) + ": " + message);
}

}  // namespace rangeseg::testing

/// Runs the tests whose names contain the argument, or all of them.
int main(int count, char** arguments) {
  const std::string_view wanted = count > 1 ? arguments[1] : "";
  int passed = 0;
  int failed = 0;
  for (const auto& [name, test] : rangeseg::testing::tests()) {
    if (name.find(wanted) == std::string_view::npos) continue;
    try {
      test();
      ++passed;
    } catch (const std::exception& error) {
      std::cerr << "FAILED " << name << "\n  " << error.what() << '\n';
      ++failed;
    }
  }
  std::cout << passed << " passed, " << failed << " failed\n";
  return failed == 0 && passed > 0 ? 0 : 1;
}
