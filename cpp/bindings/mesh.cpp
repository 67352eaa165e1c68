#include "rangeseg/mesh.hpp"

#include "bindings.hpp"

namespace rangeseg::bindings {
namespace {

Mesh mesh_of(const Array<double>& vertices, const Array<std::int32_t>& triangles) {
  if (triangles.ndim() != 2 || triangles.shape(1) != 3) throw std::invalid_argument("triangles need shape (T, 3).");
  const std::span rows(reinterpret_cast<const Triangle*>(triangles.data()),
                       static_cast<std::size_t>(triangles.shape(0)));
  return {points_of(vertices), rows};
}

}  // namespace

void bind_mesh(py::module_& module) {
  module.attr("MAX_TRIANGLES") = kMaxTriangles;
  py::class_<Mesh>(module, "Mesh")
      .def(py::init(&mesh_of), "vertices"_a.noconvert(), "triangles"_a.noconvert(), py::keep_alive<1, 2>(),
           py::keep_alive<1, 3>());
}

}  // namespace rangeseg::bindings
