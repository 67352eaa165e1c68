#pragma once

#include <cstdint>
#include <span>

#include "rangeseg/image.hpp"
#include "shapes/conversion.hpp"

namespace rangeseg {

/// One row of samples, as in Grid. Each span is at least as long as `w`.
struct Row {
  std::span<float> x, y, z, w;
};

/// An image, less the pixels that a mask leaves out, in working coordinates.
class Reader {
 public:
  /// Throws std::invalid_argument if the number type cannot tell the points apart.
  Reader(const Image& image, std::span<const std::uint8_t> mask);

  [[nodiscard]] const Image& image() const { return image_; }
  [[nodiscard]] const Placement& placement() const { return placement_; }

  /// The step of values that are whole numbers or were rounded to a few decimals; 0 if there is none.
  [[nodiscard]] double quantum() const { return quantum_; }
  /// The rounding error of the number type.
  [[nodiscard]] double rounding() const { return rounding_; }

  /// Fills `w` from every `step`-th pixel of a row; and the rays, if the image holds them as points.
  void read(int row, int step, const Row& to) const;

 private:
  const Image& image_;
  std::span<const std::uint8_t> mask_;
  Placement placement_;
  double quantum_ = 0;
  double rounding_ = 0;
};

}  // namespace rangeseg
