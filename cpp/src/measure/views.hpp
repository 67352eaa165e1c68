#pragma once

// What pictures of a scene need for each pixel.

#include <cstdint>
#include <span>
#include <vector>

#include "rangeseg/mesh.hpp"
#include "rangeseg/surface.hpp"

namespace rangeseg {

/// How far each pixel's point lies from the sensor: its z in a depth image, and against parallel rays its height. NaN
/// where there is no return.
[[nodiscard]] std::vector<double> depths(const Image& image);

/// The cosine between each pixel's ray and the normal of its surface; 1 where it has none.
[[nodiscard]] std::vector<float> incidences(const Image& image, std::span<const std::int32_t> labels,
                                            std::span<const Surface> surfaces);

/// The normal of each point's surface under it; zero where it has none.
[[nodiscard]] std::vector<Vec3> normals(std::span<const Vec3> points, std::span<const std::int32_t> labels,
                                        std::span<const Surface> surfaces);

/// What is nearest to the eye at each pixel of a picture, row by row.
struct Canvas {
  /// Places are given as column, row and distance from the eye. Nothing nearer than `nearest` is drawn.
  Canvas(int rows, int columns, double nearest);

  /// Each as a square of this side.
  void draw_points(std::span<const Vec3> places, int side);
  void draw_triangles(const Mesh& mesh);

  /// The index of a point or triangle, or -1; and its distance.
  std::vector<std::int32_t> shown;
  std::vector<float> distances;

 private:
  void offer(int row, int column, double distance, std::size_t index);

  int rows_;
  int columns_;
  double nearest_;
};

}  // namespace rangeseg
