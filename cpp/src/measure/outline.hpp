#pragma once

#include <array>

#include "measure/labelled.hpp"
#include "measure/polygon.hpp"

namespace rangeseg {

/// Right, down, left, up: the way along a pixel's top, right, bottom and left side that keeps the pixel on the right.
inline constexpr std::array<Pixel, 4> kSteps = {{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

/// Follows the borders of planes' labels.
class OutlineTracer {
 public:
  explicit OutlineTracer(const LabelledImage& scene) : scene_(scene), followed_(scene.image().size()) {}

  /// The outer border of the plane that has these border pixels: anticlockwise, in the plane's tangent basis, about its
  /// center. Empty if the label is in several pieces.
  [[nodiscard]] Polygon outline(std::span<const Pixel> border);

 private:
  [[nodiscard]] Polygon follow(Pixel pixel, int side);

  const LabelledImage& scene_;
  /// A bit for each side of each pixel.
  std::vector<std::uint8_t> followed_;
};

}  // namespace rangeseg
