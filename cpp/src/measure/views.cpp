#include "measure/views.hpp"

#include <cmath>

#include "measure/description.hpp"
#include "measure/image/labelled.hpp"

namespace rangeseg {

std::vector<double> depths(const Image& image) {
  const PointReader reader(image);
  const Viewpoint view = image.viewpoint();
  const bool is_z = std::holds_alternative<DepthLayout>(image.layout());
  std::vector<double> out(image.size());
  PointBuffer buffer(image.columns());
  const Columns points = buffer.points();
  for (int row = 0; row < image.rows() && image.columns() > 0; ++row) {
    reader.read(row, 0, image.columns(), points);
    double* to = &out[static_cast<std::size_t>(row) * image.columns()];
    for (int k = 0; k < image.columns(); ++k) {
      if (is_z) {
        to[k] = std::isnan(points.x[k]) ? points.x[k] : points.z[k];
      } else {
        to[k] =
            view.direction ? -points[k].dot(to_vector(*view.direction)) : (points[k] - to_vector(view.origin)).norm();
      }
    }
  }
  return out;
}

std::vector<float> incidences(const Image& image, std::span<const std::int32_t> labels,
                              std::span<const Surface> surfaces) {
  const LabelledImage scene(image, labels, surfaces);
  std::vector<float> out(image.size(), 1);
  PointBuffer buffer(image.columns());
  for (int label = 1; label <= std::ssize(surfaces); ++label) {
    const auto* plane = std::get_if<Plane>(&scene.surface(label).shape);
    for (const Run& run : scene.runs(label)) {
      scene.reader().read(run.row, run.begin, run.end - run.begin, buffer.points());
      if (plane == nullptr) scene.gauge(label).measure(buffer, 0, run.end - run.begin);
      for (int k = 0; k < run.end - run.begin; ++k) {
        const Vector3 normal = plane == nullptr ? buffer.normals()[k] : to_vector(plane->normal);
        const double cosine = std::abs(normal.dot(scene.ray(to_array(buffer.points()[k]))));
        if (cosine < 1) out[scene.index({run.row, run.begin + k})] = static_cast<float>(cosine);
      }
    }
  }
  return out;
}

std::vector<Vec3> normals(std::span<const Vec3> points, std::span<const std::int32_t> labels,
                          std::span<const Surface> surfaces) {
  check_labels(labels, points.size(), surfaces);
  const std::vector<Projector> projectors = projectors_of(surfaces);
  std::vector<Vec3> out(points.size());
  for (std::size_t k = 0; k < points.size(); ++k) {
    if (labels[k] == 0 || !to_vector(points[k]).allFinite()) continue;
    const Projector& projector = projectors[labels[k] - 1];
    out[k] = to_array(projector.foot(projector.local(points[k])).normal);
  }
  return out;
}

}  // namespace rangeseg
