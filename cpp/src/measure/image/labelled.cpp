#include "measure/image/labelled.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "base/threads.hpp"
#include "measure/description.hpp"

namespace rangeseg {

LabelledImage::LabelledImage(const Image& image, std::span<const std::int32_t> labels,
                             std::span<const Surface> surfaces)
    : image_(image),
      labels_(labels),
      surfaces_(surfaces),
      viewpoint_(image.viewpoint()),
      round_{closes(0), closes(1)},
      reader_(image) {
  if (labels.size() != image.size()) check_labels(labels, image.size(), surfaces);
  std::vector<Run> runs;
  std::vector<std::int32_t> owners;
  std::vector<int> ends;
  for (int row = 0; row < image.rows(); ++row) {
    const std::span line = labels.subspan(index({row, 0}), image.columns());
    find_changes(line, ends);
    for (int begin = 0; const int end : ends) {
      if (line[begin] != 0) {
        runs.push_back({row, begin, end});
        owners.push_back(line[begin]);
      }
      begin = end;
    }
  }
  check_labels(owners, owners.size(), surfaces);
  runs_ = Groups<Run>(surfaces.size(), [&](const auto& add) {
    for (std::size_t k = 0; k < runs.size(); ++k) add(owners[k] - 1, runs[k]);
  });
  gauges_.reserve(surfaces.size());
  for (const Surface& surface : surfaces) gauges_.emplace_back(surface.shape);
}

Vector3 LabelledImage::ray(const Vec3& point) const {
  if (viewpoint_.direction) return to_vector(*viewpoint_.direction);
  const Vector3 way = to_vector(point) - to_vector(viewpoint_.origin);
  return way * (1 / way.norm());
}

Vector3 LabelledImage::along_ray(const Vec3& point, const Projection& foot) const {
  const Vector3 way = ray(point);
  const double cosine = -way.dot(foot.normal);
  return foot.place + foot.distance / std::max(cosine, kLeastCosine) * (way + cosine * foot.normal);
}

void LabelledImage::add_places(int label, std::span<const Pixel> pixels, std::vector<Vector3>& places) const {
  constexpr std::size_t kBatch = 128;
  const HeightGauge& gauge = this->gauge(label);
  const auto* plane = std::get_if<Plane>(&gauge.shape);
  const Vector3 origin = gauge.projector().origin();
  PointBuffer buffer(kBatch);
  const Columns points = buffer.points();
  places.reserve(places.size() + pixels.size());
  for (std::size_t first = 0; first < pixels.size(); first += kBatch) {
    const int count = static_cast<int>(std::min(kBatch, pixels.size() - first));
    for (int k = 0; k < count; ++k) reader_.read(pixels[first + k].row, pixels[first + k].column, 1, points.from(k));
    gauge.measure(buffer, 0, count);
    for (int k = 0; k < count; ++k) {
      const double height = buffer.heights()[k];
      const Vector3 normal = plane == nullptr ? buffer.normals()[k] : to_vector(plane->normal);
      const Vector3 place = along_ray(to_array(points[k]), {points[k] - origin - height * normal, normal, height});
      if (std::isfinite(place.squaredNorm())) places.push_back(place);
    }
  }
}

bool LabelledImage::closes(int axis) const {
  constexpr int kShortest = 16;
  constexpr double kWidestSeam = 3.5;  // in steps between pixels: a turn seldom closes exactly
  const std::array size = {image_.rows(), image_.columns()};
  if (viewpoint_.direction || std::holds_alternative<DepthLayout>(image_.layout()) || size[axis] < kShortest)
    return false;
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
  std::vector<double> out(image.size(), kNaN);
  parallel_for(0, static_cast<int>(surfaces.size()), [&](int k) {
    int longest = 0;
    for (const Run& run : scene.runs(k + 1)) longest = std::max(longest, run.end - run.begin);
    PointBuffer buffer(longest);
    for (const Run& run : scene.runs(k + 1)) {
      scene.reader().read(run.row, run.begin, run.end - run.begin, buffer.points());
      scene.gauge(k + 1).measure(buffer, 0, run.end - run.begin);
      std::copy_n(buffer.heights(), run.end - run.begin, &out[scene.index({run.row, run.begin})]);
    }
  });
  return out;
}

}  // namespace rangeseg
