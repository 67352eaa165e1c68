#include "rangeseg/cloud.hpp"

#include "scene.hpp"

namespace rangeseg::bindings {
namespace {

Coordinates coordinates_of(const std::optional<py::array>& array) {
  if (!array) return {};
  const auto size = static_cast<std::size_t>(array->size());
  if (py::isinstance<py::array_t<float, py::array::c_style>>(*array))
    return std::span(static_cast<const float*>(array->data()), size);
  if (py::isinstance<py::array_t<double, py::array::c_style>>(*array))
    return std::span(static_cast<const double*>(array->data()), size);
  throw std::invalid_argument("coordinates must be contiguous float32 or float64.");
}

py::array_t<double> cloud_points(const Cloud& cloud) {
  py::array_t<double> out({cloud.size(), std::size_t{3}});
  auto* all = reinterpret_cast<Vec3*>(out.mutable_data());
  without_gil([&] {
    for (std::size_t k = 0; k < cloud.size(); ++k) all[k] = cloud.point(k);
  });
  return out;
}

}  // namespace

void bind_cloud(py::module_& module) {
  module.attr("MAX_POINTS") = kMaxPoints;
  py::class_<Cloud>(module, "Cloud")
      .def(py::init([](const py::array& xyz, const std::optional<py::array>& normals,
                       const std::optional<py::array>& origins, std::optional<Vec3> origin,
                       std::optional<Vec3> direction) {
             Sides sides = {coordinates_of(normals), coordinates_of(origins)};
             if (origin || direction) sides.viewpoint = {origin.value_or(Vec3{}), direction};
             return Cloud(coordinates_of(xyz), sides);
           }),
           "xyz"_a, "normals"_a, "origins"_a, "origin"_a, "direction"_a, py::keep_alive<1, 2>(), py::keep_alive<1, 3>(),
           py::keep_alive<1, 4>())
      .def_property_readonly("direction",
                             [](const Cloud& self) { return self.sides().viewpoint.value_or(Viewpoint{}).direction; })
      .def("points", &cloud_points);
}

void bind_segment_cloud(py::module_& module) {
  module.def(
      "segment_cloud",
      [](const Cloud& cloud, const OwnedOptions& owned, const MaskArray& mask, int threads) {
        const Options options = owned.with(mask, threads);
        Scene scene = without_gil([&] { return segment(cloud, options); });
        const std::initializer_list<py::ssize_t> shape = {static_cast<py::ssize_t>(cloud.size())};
        return result_of(scene, adopt(std::move(scene.labels), shape), shape);
      },
      "cloud"_a, "options"_a, "mask"_a, "threads"_a);
}

}  // namespace rangeseg::bindings
