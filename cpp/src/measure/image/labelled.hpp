#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/numbers.hpp"
#include "fit/sensor.hpp"
#include "measure/form/runs.hpp"
#include "measure/image/rows.hpp"
#include "shapes/parameters.hpp"
#include "shapes/projector.hpp"

namespace rangeseg {

/// An image, its labels and their surfaces, checked to agree.
class LabelledImage {
 public:
  LabelledImage(const Image& image, std::span<const std::int32_t> labels, std::span<const Surface> surfaces);

  [[nodiscard]] const Image& image() const { return image_; }
  [[nodiscard]] const Surface& surface(int label) const { return surfaces_[label - 1]; }
  [[nodiscard]] const PointReader& reader() const { return reader_; }
  [[nodiscard]] std::span<const std::int32_t> labels() const { return labels_; }
  [[nodiscard]] std::span<const Run> runs(int label) const { return runs_[label - 1]; }
  [[nodiscard]] const HeightGauge& gauge(int label) const { return gauges_[label - 1]; }
  [[nodiscard]] const Projector& projector(int label) const { return gauge(label).projector(); }
  /// Whether its last row or column borders its first.
  [[nodiscard]] bool goes_round() const { return round_[0] || round_[1]; }
  [[nodiscard]] std::size_t index(Pixel p) const {
    return static_cast<std::size_t>(p.row) * image_.columns() + p.column;
  }

  [[nodiscard]] bool contains(Pixel p) const {
    return p.row >= 0 && p.row < image_.rows() && p.column >= 0 && p.column < image_.columns();
  }

  /// The same pixel, brought across the seam of an image that goes all the way round.
  [[nodiscard]] Pixel wrapped(Pixel p) const {
    if (contains(p)) return p;
    if (round_[0]) p.row = (p.row + image_.rows()) % image_.rows();
    if (round_[1]) p.column = (p.column + image_.columns()) % image_.columns();
    return p;
  }

  /// 0 outside the image.
  [[nodiscard]] int label(Pixel p) const {
    p = wrapped(p);
    return contains(p) ? labels_[index(p)] : 0;
  }

  /// NaN outside the image.
  [[nodiscard]] Vec3 point(Pixel p) const {
    p = wrapped(p);
    if (!contains(p)) return to_array(Vector3::Constant(kNaN));
    return image_.point(p.row, p.column);
  }

  /// The unit direction of the ray that measured a point.
  [[nodiscard]] Vector3 ray(const Vec3& point) const;

  /// Where a point's ray meets the tangent plane at its foot, from the shape's anchor. Unlike the foot, that place
  /// does not wander with the noise.
  [[nodiscard]] Vector3 along_ray(const Vec3& point, const Projection& foot) const;

  /// Appends those places for some pixels, but for any that have no return.
  void add_places(int label, std::span<const Pixel> pixels, std::vector<Vector3>& places) const;

 private:
  [[nodiscard]] bool closes(int axis) const;

  const Image& image_;
  std::span<const std::int32_t> labels_;
  std::span<const Surface> surfaces_;
  Viewpoint viewpoint_;
  /// Whether the last row borders the first, and the same for columns.
  std::array<bool, 2> round_;
  PointReader reader_;
  Groups<Run> runs_;
  std::vector<HeightGauge> gauges_;
};

}  // namespace rangeseg
