#include "measure/labelled.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "base/threads.hpp"
#include "rangeseg/measure.hpp"

namespace rangeseg {

LabelledImage::LabelledImage(const Image& image, std::span<const std::int32_t> labels,
                             std::span<const Surface> surfaces)
    : image_(image),
      labels_(labels),
      surfaces_(surfaces),
      viewpoint_(image.viewpoint()),
      round_{goes_round(0), goes_round(1)} {
  const auto unknown = [&](std::int32_t label) { return label < 0 || label > std::ssize(surfaces); };
  if (labels.size() != image.size() || std::ranges::any_of(labels, unknown)) {
    throw std::invalid_argument("labels need one value a pixel, from 0 to the number of surfaces.");
  }
  projectors_.reserve(surfaces.size());
  for (const Surface& surface : surfaces) projectors_.emplace_back(surface.shape);
}

Vector3 LabelledImage::ray(const Vec3& point) const {
  if (viewpoint_.direction) return to_vector(*viewpoint_.direction);
  return (to_vector(point) - to_vector(viewpoint_.origin)).normalized();
}

Vector3 LabelledImage::along_ray(const Vec3& point, const Projection& foot) const {
  const Vector3 way = ray(point);
  const double cosine = -way.dot(foot.normal);
  return foot.place + foot.distance / std::max(cosine, kLeastCosine) * (way + cosine * foot.normal);
}

bool LabelledImage::goes_round(int axis) const {
  constexpr int kShortest = 16;
  constexpr double kWidestSeam = 3.5;  // in steps between pixels: a turn seldom closes exactly
  const std::array size = {image_.rows(), image_.columns()};
  if (viewpoint_.direction || size[axis] < kShortest) return false;
  int votes = 0;
  for (int line = 0; line < size[1 - axis]; ++line) {
    const auto ray_at = [&](int k) { return ray(axis == 0 ? image_.point(k, line) : image_.point(line, k)); };
    const double step = (ray_at(1) - ray_at(0)).norm();
    const double seam = (ray_at(size[axis] - 1) - ray_at(0)).norm();
    if (std::isfinite(step + seam)) votes += seam < kWidestSeam * step ? 1 : -1;
  }
  return votes > 0;
}

std::vector<double> residuals(const Image& image, std::span<const std::int32_t> labels,
                              std::span<const Surface> surfaces) {
  const LabelledImage scene(image, labels, surfaces);
  std::vector<double> out(image.size(), std::numeric_limits<double>::quiet_NaN());
  parallel_for(0, image.rows(), [&](int row) {
    std::vector<Vec3> points(image.columns());
    image.row_points(row, points);
    for (int column = 0; column < image.columns(); ++column) {
      const int label = scene.label({row, column});
      if (label == 0 || std::isnan(points[column][0])) continue;
      const Projector& projector = scene.projector(label);
      out[scene.index({row, column})] = projector.foot(projector.local(points[column])).distance;
    }
  });
  return out;
}

}  // namespace rangeseg
