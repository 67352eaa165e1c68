#pragma once

#include <vector>

#include "cells/piece.hpp"

namespace rangeseg {

/// The connected pixels of a region.
struct Face {
  int region;
  int pixels;
  std::vector<CellResidual> members;
};

}  // namespace rangeseg
