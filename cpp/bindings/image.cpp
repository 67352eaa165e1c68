#include "base/threads.hpp"
#include "bindings.hpp"

namespace rangeseg::bindings {
namespace {

Image image_of(const py::array& array, Layout layout) {
  if (!holds<std::uint16_t>(array) && !holds<float>(array) && !holds<double>(array)) {
    throw std::invalid_argument("values must be contiguous uint16, float32 or float64.");
  }
  const Values values = holds<float>(array)    ? Values(view_of<float>(array))
                        : holds<double>(array) ? Values(view_of<double>(array))
                                               : Values(view_of<std::uint16_t>(array));
  return {values, static_cast<std::size_t>(array.shape(0)), static_cast<std::size_t>(array.shape(1)),
          std::move(layout)};
}

py::array_t<double> points(const Image& image) {
  py::array_t<double> out({image.rows(), image.columns(), 3});
  const std::span all(reinterpret_cast<Vec3*>(out.mutable_data()), image.size());
  const auto width = static_cast<std::size_t>(image.columns());
  without_gil(
      [&] { parallel_for(0, image.rows(), [&](int row) { image.row_points(row, all.subspan(row * width, width)); }); });
  return out;
}

}  // namespace

void bind_image(py::module_& module) {
  using Pair = std::array<double, 2>;
  const py::keep_alive<0, 1> keep_values;
  module.attr("MAX_PIXELS") = kMaxPixels;
  py::class_<Image>(module, "Image").def("points", &points);
  module.def(
      "depth_image",
      [](const py::array& values, const Camera& camera, double scale) {
        return image_of(values, DepthLayout{camera, scale});
      },
      "values"_a, "camera"_a, "scale"_a, keep_values);
  module.def(
      "height_image",
      [](const py::array& values, Pair pitch, Pair corner) { return image_of(values, HeightLayout{pitch, corner}); },
      "values"_a, "pitch"_a, "corner"_a, keep_values);
  module.def(
      "point_image",
      [](const py::array& values, Vec3 origin, std::optional<Vec3> direction) {
        return image_of(values, PointLayout{{origin, direction}});
      },
      "values"_a, "origin"_a, "direction"_a, keep_values);
}

}  // namespace rangeseg::bindings
