#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>

#include "rangeseg/camera.hpp"

namespace rangeseg {

using Vec3 = std::array<double, 3>;

/// The most pixels that an image may have.
inline constexpr std::size_t kMaxPixels = 1'000'000'000;

/// Where the rays come from: they leave `origin`, or run parallel along the unit `direction` if there is one.
struct Viewpoint {
  Vec3 origin = {};
  std::optional<Vec3> direction = {};
};

/// One value a pixel: z = value * scale. Zero, negative and non-finite values, and 65535 in uint16, mean no return.
struct DepthLayout {
  Camera camera;
  double scale = 1;
};

/// One value a pixel: the point (corner + (column, row) * pitch, value), seen from +z.
struct HeightLayout {
  /// NaN, and a value of this size or more, mean no return. Rasters mark gaps with the largest float, often rounded.
  static constexpr double kNoHeight = 3.39e38;

  std::array<double, 2> pitch = {1, 1};
  std::array<double, 2> corner = {};
};

/// Three values a pixel: x, y, z. NaN, or a point at the origin of the rays, means no return.
struct PointLayout {
  Viewpoint viewpoint;
};

using Layout = std::variant<DepthLayout, HeightLayout, PointLayout>;
using Values = std::variant<std::span<const std::uint16_t>, std::span<const float>, std::span<const double>>;

/// A range image: a view of the caller's row-major values, which must outlive it.
class Image {
 public:
  /// Throws std::invalid_argument if the sizes disagree or the layout is not usable.
  Image(Values values, std::size_t rows, std::size_t columns, Layout layout);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(rows_) * columns_; }
  [[nodiscard]] const Values& values() const { return values_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] Viewpoint viewpoint() const;

  /// The point at a pixel; NaN where there is no return.
  [[nodiscard]] Vec3 point(int row, int column) const;
  /// The points of columns 0, step, 2 step, ... of a row, as many as `points` holds.
  void row_points(int row, std::span<Vec3> points, int step = 1) const;

 private:
  void unproject(int row, int column, int step, std::span<Vec3> points) const;

  Values values_;
  int rows_;
  int columns_;
  Layout layout_;
};

}  // namespace rangeseg
