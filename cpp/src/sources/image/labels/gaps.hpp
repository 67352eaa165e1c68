#pragma once

#include <span>

#include "rangeseg/segment.hpp"
#include "sources/image/sampling.hpp"

namespace rangeseg {

/// The pixels of a face, and whether it is reported or else why not.
struct Verdict {
  std::span<const CellResidual> members;
  Reason reason;
};

/// For each cell, why those of its pixels that have no label have none.
[[nodiscard]] Gaps explain_gaps(const Samples& samples, std::span<const Verdict> faces);

}  // namespace rangeseg
