#include "base/simd.hpp"

#include <hwy/targets.h>

#include <cstdint>
#include <stdexcept>

namespace rangeseg {
namespace {

const std::vector<std::int64_t>& targets() {
  static const std::vector<std::int64_t> all = hwy::SupportedAndGeneratedTargets();
  return all;
}

}  // namespace

std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

void use_simd_target(const std::string& name) {
  for (const std::int64_t target : targets()) {
    if (name == hwy::TargetName(target)) {
      hwy::SetSupportedTargetsForTest(target);
      return;
    }
  }
  throw std::invalid_argument("This processor or build has no SIMD target named " + name + ".");
}

}  // namespace rangeseg
