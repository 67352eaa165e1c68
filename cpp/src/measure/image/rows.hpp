#pragma once

// Points a row at a time, in vectors.

#include <memory>
#include <vector>

#include "rangeseg/image.hpp"
#include "shapes/projector.hpp"

namespace rangeseg {

/// The kernels may read and write this many values past those that they are asked for.
inline constexpr int kOverrun = 16;

/// Vectors as three arrays.
struct Columns {
  double* x;
  double* y;
  double* z;

  [[nodiscard]] Columns from(std::ptrdiff_t k) const { return {x + k, y + k, z + k}; }
  [[nodiscard]] Vector3 operator[](std::ptrdiff_t k) const { return {x[k], y[k], z[k]}; }
};

/// Room for some points, their heights over a shape and its normals under them.
class PointBuffer {
 public:
  explicit PointBuffer(std::size_t size) : stride_(size + kOverrun), memory_(8 * stride_) {}

  [[nodiscard]] Columns points() { return {array(0), array(1), array(2)}; }
  [[nodiscard]] Columns normals() { return {array(3), array(4), array(5)}; }
  [[nodiscard]] double* heights() { return array(6); }
  /// For the caller's own use.
  [[nodiscard]] double* spare() { return array(7); }

 private:
  [[nodiscard]] double* array(int k) { return &memory_[k * stride_]; }

  std::size_t stride_;
  std::vector<double> memory_;
};

/// Gives the points that Image::point does.
class PointReader {
 public:
  /// The x and y of the ray (x, y, 1) of each pixel; with no distortion, x of each column and y of each row.
  struct Rays {
    Camera camera;
    int rows;
    int columns;
    bool is_per_pixel;
    std::vector<double> x = {};
    std::vector<double> y = {};
  };

  explicit PointReader(const Image& image);

  void read(int row, int column, int count, Columns points) const;

 private:
  const Image& image_;
  std::shared_ptr<const Rays> rays_;
};

/// Gives the distances and normals that a Projector does.
class HeightGauge {
 public:
  explicit HeightGauge(const Shape& shape);

  [[nodiscard]] const Projector& projector() const { return projector_; }
  /// Of `count` of the buffer's points from `first` on. A plane's normals are left as they are.
  void measure(PointBuffer& buffer, int first, int count) const;

  Shape shape;
  /// Of a quadric: its principal directions as columns, the factors of their squares, and its normal in that frame.
  Matrix<3> axes = Matrix<3>::Identity();
  Vector3 bends = Vector3::Zero();
  Vector3 slope = Vector3::Zero();

 private:
  Projector projector_;
};

}  // namespace rangeseg
