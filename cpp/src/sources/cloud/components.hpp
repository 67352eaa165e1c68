#pragma once

#include <vector>

#include "cells/face.hpp"
#include "sources/cloud/cloud_cells.hpp"
#include "sources/cloud/shares.hpp"

namespace rangeseg {

/// The connected parts of the regions.
[[nodiscard]] std::vector<Face> find_faces(const CloudCells& cells, const std::vector<Shares>& shares);

}  // namespace rangeseg
