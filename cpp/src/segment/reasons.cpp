#include <cmath>
#include <stdexcept>

#include "rangeseg/segment.hpp"

namespace rangeseg {

std::vector<Reason> reasons(const Image& image, std::span<const std::int32_t> labels, const Gaps& gaps,
                            std::span<const std::uint8_t> mask) {
  const auto square_of = [&](int axis, int line) {
    return static_cast<std::size_t>(line + gaps.cropped[axis]) / gaps.side;
  };
  if (image.size() == 0) return {};
  if (labels.size() != image.size() || (!mask.empty() && mask.size() != image.size()) || gaps.side < 1 ||
      square_of(1, image.columns() - 1) >= gaps.columns ||
      square_of(0, image.rows() - 1) >= gaps.squares.size() / gaps.columns)
    throw std::invalid_argument("reasons needs the labels, the gaps and the mask of this image's own scene.");
  std::vector<Reason> result(image.size());
  std::vector<Vec3> points(image.columns());
  for (int row = 0; row < image.rows(); ++row) {
    image.row_points(row, points);
    const Reason* squares = &gaps.squares[square_of(0, row) * gaps.columns];
    for (int column = 0; column < image.columns(); ++column) {
      const std::size_t pixel = static_cast<std::size_t>(row) * image.columns() + column;
      if (labels[pixel] != 0) {
        result[pixel] = Reason::labelled;
      } else if (std::isnan(points[column][0])) {
        result[pixel] = Reason::no_return;
      } else {
        result[pixel] = !mask.empty() && mask[pixel] == 0 ? Reason::masked : squares[square_of(1, column)];
      }
    }
  }
  return result;
}

}  // namespace rangeseg
