#include "segment/painting.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace rangeseg {

std::vector<std::int32_t> paint_labels(const Image& image, std::span<const std::uint8_t> mask, const Grid& grid,
                                       std::span<const std::span<const Member>> faces) {
  std::vector<std::int32_t> labels(static_cast<std::size_t>(grid.rows) * grid.columns);
  for (std::size_t k = 0; k < faces.size(); ++k) {
    const auto label = static_cast<std::int32_t>(k + 1);
    for (const Member& member : faces[k]) {
      std::int32_t* corner = &labels[(static_cast<std::size_t>(grid.lattice().row(member.cell)) * grid.columns + grid.lattice().column(member.cell)) * kCellSide];
      if (member.mask == kWholeCell) {
        for (std::size_t row = 0; row < kCellSide; ++row) std::fill_n(corner + row * grid.columns, kCellSide, label);
        continue;
      }
      for (unsigned left = member.mask; left != 0; left &= left - 1) {
        const std::size_t pixel = std::countr_zero(left);
        corner[pixel / kCellSide * grid.columns + pixel % kCellSide] = label;
      }
    }
  }
  if (grid.step == 1) return labels;
  std::vector<std::int32_t> full(image.size());
  for (int r = 0; r < image.rows(); ++r) for (int c = 0; c < image.columns(); ++c)
    if (!std::isnan(image.point(r, c)[0])) full[r * image.columns() + c] = labels[std::min(r / grid.step, grid.rows - 1) * grid.columns + std::min(c / grid.step, grid.columns - 1)];
  return full;
}

}  // namespace rangeseg
