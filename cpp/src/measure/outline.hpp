#pragma once

#include "measure/labelled.hpp"
#include "measure/polygon.hpp"

namespace rangeseg {

/// Follows the borders of planes' labels. It marks only a label's own pixels, so threads may each take a label.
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
