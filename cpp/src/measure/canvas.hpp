#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rangeseg/mesh.hpp"

namespace rangeseg {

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
