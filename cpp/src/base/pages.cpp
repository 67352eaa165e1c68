#include "base/pages.hpp"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace rangeseg {

void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kLargePage = 2U << 20U;
  // It is only advice, so a refusal does not matter.
  if (std::align(kLargePage, kLargePage, memory, bytes) != nullptr)
    madvise(memory, bytes / kLargePage * kLargePage, MADV_HUGEPAGE);
#endif
}

}  // namespace rangeseg
