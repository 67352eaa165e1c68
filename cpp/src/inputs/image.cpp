#include "rangeseg/image.hpp"

#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "inputs/viewpoint.hpp"

namespace rangeseg {
namespace {

void prepare(const DepthLayout& depth) {
  validate(depth.camera);
  if (!std::isnormal(depth.scale) || depth.scale < 0) {
    throw std::invalid_argument("scale must be a positive number: the length of one depth unit, such as 0.001.");
  }
}

void prepare(const HeightLayout& map) {
  if (!std::isnormal(map.pitch[0]) || !std::isnormal(map.pitch[1]) || !std::isfinite(map.corner[0] + map.corner[1])) {
    throw std::invalid_argument("pitch must be two finite, non-zero numbers: the column and the row spacing.");
  }
}

void prepare(PointLayout& grid) { grid.viewpoint = checked(grid.viewpoint); }

template <class T>
Vec3 point_of(const DepthLayout& depth, const T* values, std::size_t pixel, int row, int column) {
  const T value = values[pixel];
  if (!(value > 0 && value < std::numeric_limits<T>::max())) return kNoReturn;
  const double z = value * depth.scale;
  const auto [x, y] = ray(depth.camera, column, row);
  return {x * z, y * z, z};
}

template <class T>
Vec3 point_of(const HeightLayout& map, const T* values, std::size_t pixel, int row, int column) {
  const double z = values[pixel];
  if (!(std::abs(z) < HeightLayout::kNoHeight)) return kNoReturn;
  return {map.corner[0] + column * map.pitch[0], map.corner[1] + row * map.pitch[1], z};
}

template <class T>
Vec3 point_of(const PointLayout& grid, const T* values, std::size_t pixel, int /*row*/, int /*column*/) {
  const T* xyz = values + 3 * pixel;
  const Vec3 point = {static_cast<double>(xyz[0]), static_cast<double>(xyz[1]), static_cast<double>(xyz[2])};
  if constexpr (std::is_floating_point_v<T>) {
    // Compared as stored: an origin need not be a float.
    const Vec3& origin = grid.viewpoint.origin;
    const auto at_origin = [&](int k) { return xyz[k] == static_cast<T>(origin[k]); };
    if (!grid.viewpoint.direction && at_origin(0) && at_origin(1) && at_origin(2)) return kNoReturn;
  }
  return point;
}

}  // namespace

Image::Image(Values values, std::size_t rows, std::size_t columns, Layout layout)
    : values_(values), rows_(static_cast<int>(rows)), columns_(static_cast<int>(columns)), layout_(std::move(layout)) {
  if (rows > kMaxPixels || columns > kMaxPixels || rows * columns > kMaxPixels) {
    throw std::invalid_argument("An image may have at most " + std::to_string(kMaxPixels) + " pixels.");
  }
  const bool points = std::holds_alternative<PointLayout>(layout_);
  if (points && std::holds_alternative<std::span<const std::uint16_t>>(values)) {
    throw std::invalid_argument("Points must be float or double.");
  }
  const std::size_t needed = size() * (points ? 3 : 1);
  const std::size_t given = std::visit([](auto span) { return span.size(); }, values_);
  if (given != needed) {
    throw std::invalid_argument("The image needs " + std::to_string(needed) + " values, got " + std::to_string(given));
  }
  std::visit([](auto& kind) { prepare(kind); }, layout_);
}

Viewpoint Image::viewpoint() const {
  if (const auto* grid = std::get_if<PointLayout>(&layout_)) return grid->viewpoint;
  if (std::holds_alternative<HeightLayout>(layout_)) return {.direction = Vec3{0, 0, -1}};
  return {};
}

Vec3 Image::point(int row, int column) const {
  Vec3 point;
  unproject(row, column, 1, {&point, 1});
  return point;
}

void Image::row_points(int row, std::span<Vec3> points, int step) const { unproject(row, 0, step, points); }

void Image::unproject(int row, int column, int step, std::span<Vec3> points) const {
  const std::size_t first = static_cast<std::size_t>(row) * columns_;
  const auto fill = [&](const auto& layout, auto values) {
    for (Vec3& point : points) {
      point = point_of(layout, values.data(), first + column, row, column);
      if (!is_finite(point)) point = kNoReturn;
      column += step;
    }
  };
  std::visit(fill, layout_, values_);
}

}  // namespace rangeseg
