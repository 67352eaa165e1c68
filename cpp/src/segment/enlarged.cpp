#include "segment/enlarged.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/linear.hpp"

namespace rangeseg {
namespace {

template <class T>
std::vector<T> repeated(const std::vector<T>& values, const Enlargement& enlargement) {
  const auto [rows, columns] = enlargement.size;
  const std::size_t width = enlargement.source(1, columns - 1) + 1;
  std::vector<T> result;
  result.reserve(static_cast<std::size_t>(rows) * columns);
  for (int row = 0; row < rows; ++row) {
    const T* source = &values[enlargement.source(0, row) * width];
    for (int column = 0; column < columns; ++column) result.push_back(source[enlargement.source(1, column)]);
  }
  return result;
}

/// Sets each surface's count and rms from the pixels that carry its label, and takes the label from masked ones.
void recount(const Image& image, std::span<const std::uint8_t> mask, Scene& scene) {
  std::vector<std::vector<Vec3>> points(scene.surfaces.size());
  std::vector<Vec3> line(image.columns());
  for (std::size_t row = 0, pixel = 0; pixel < image.size(); ++row) {
    image.row_points(static_cast<int>(row), line);
    for (const Vec3& point : line) {
      std::int32_t& label = scene.labels[pixel];
      if (std::isnan(point[0]) || (!mask.empty() && mask[pixel] == 0)) label = 0;
      if (label > 0) points[label - 1].push_back(point);
      ++pixel;
    }
  }
  for (Surface& surface : scene.surfaces) {
    double squares = 0;
    for (const double distance : signed_distance(surface.shape, points[surface.label - 1])) squares += square(distance);
    surface.pixels = points[surface.label - 1].size();
    surface.rms = std::sqrt(squares / static_cast<double>(surface.pixels));
  }
}

/// Squares that are cropped or masked may have changed the order by size.
void renumber(Scene& scene) {
  std::ranges::stable_sort(scene.surfaces, std::greater(), &Surface::pixels);
  std::vector<std::int32_t> numbers(scene.surfaces.size() + 1, 0);
  for (int label = 1; label <= std::ssize(scene.surfaces); ++label)
    numbers[std::exchange(scene.surfaces[label - 1].label, label)] = label;
  for (std::int32_t& label : scene.labels) label = numbers[label];
}

}  // namespace

Scene enlarged(const Scene& original, const Enlargement& enlargement, const Image& image,
               std::span<const std::uint8_t> mask) {
  Scene scene = original;
  scene.labels = repeated(original.labels, enlargement);
  recount(image, mask, scene);
  renumber(scene);
  scene.gaps.side *= enlargement.factor;
  scene.gaps.cropped = enlargement.cropped;
  scene.noise.correlation *= square(enlargement.factor);
  scene.noise.blur *= enlargement.factor;
  scene.noise.warp /= std::sqrt(enlargement.factor);
  if (scene.stages) {
    scene.stages->outliers = repeated(scene.stages->outliers, enlargement);
    scene.stages->regions = repeated(scene.stages->regions, enlargement);
  }
  return scene;
}

}  // namespace rangeseg
