#pragma once

#include "cells/seeds.hpp"
#include "sources/image/sampling.hpp"

namespace rangeseg {

/// Squares of smooth cells, the widest first.
[[nodiscard]] SeedRounds cell_seeds(const Samples& samples);

/// Parts of cells. These start the faces that are too thin to hold a square of whole cells, and that show only once
/// their neighbours' pixels are no longer free.
[[nodiscard]] SeedRounds leftover_seeds(const Samples& samples);

}  // namespace rangeseg
