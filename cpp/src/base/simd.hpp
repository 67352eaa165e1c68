#pragma once

#include <string>
#include <vector>

namespace rangeseg {

/// The instruction sets that both this build and this processor have, best first. The last is plain scalar code.
[[nodiscard]] std::vector<std::string> simd_targets();

/// Makes every kernel use one of simd_targets(), for tests and benchmarks. No other call may be running.
void use_simd_target(const std::string& name);

}  // namespace rangeseg
