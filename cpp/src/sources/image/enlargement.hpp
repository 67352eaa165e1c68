#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "rangeseg/segment.hpp"

namespace rangeseg {

/// How a depth image or height map was enlarged by repeating each value over a square, as to match a colour image.
struct Enlargement {
  /// Nothing for any other image.
  [[nodiscard]] static std::optional<Enlargement> of(const Image& image);

  /// The row (axis 0) or column (axis 1) of the original that one of the enlarged image repeats.
  [[nodiscard]] int source(int axis, int line) const { return (line + cropped[axis]) / factor; }

  /// One value of each square, from one for each pixel of the enlarged image.
  template <class T>
  [[nodiscard]] std::vector<T> reduce(std::span<const T> values) const {
    const auto line = [&](int axis, int k) {
      return std::clamp(k * factor - cropped[axis] + factor / 2, 0, size[axis] - 1);
    };
    std::vector<T> reduced;
    for (int row = 0; row <= source(0, size[0] - 1); ++row) {
      for (int column = 0; column <= source(1, size[1] - 1); ++column)
        reduced.push_back(values[static_cast<std::size_t>(line(0, row)) * size[1] + line(1, column)]);
    }
    return reduced;
  }

  int factor;
  /// The rows and columns of the enlarged image, and how many are missing from its first squares.
  std::array<int, 2> size;
  std::array<int, 2> cropped;
};

/// The image that was enlarged, with each value on the ray through the middle of its square, and the options for it.
class Original {
 public:
  Original(const Enlargement& enlargement, const Image& enlarged, const Options& given);
  Original(const Original&) = delete;
  Original& operator=(const Original&) = delete;

  [[nodiscard]] const Image& image() const { return image_; }
  [[nodiscard]] const Options& options() const { return options_; }

 private:
  std::variant<std::vector<std::uint16_t>, std::vector<float>, std::vector<double>> values_;
  std::vector<float> noise_;
  std::vector<std::uint8_t> mask_;
  Image image_;
  Options options_;
};

}  // namespace rangeseg
