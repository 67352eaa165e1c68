#include "rangeseg/cloud.hpp"

#include "bindings.hpp"

namespace rangeseg::bindings {
namespace {

Coordinates coordinates_of(const std::optional<py::array>& array) {
  if (!array) return {};
  if (holds<float>(*array)) return view_of<float>(*array);
  if (holds<double>(*array)) return view_of<double>(*array);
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

}  // namespace rangeseg::bindings
