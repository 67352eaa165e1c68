#include "rangeseg/mesh.hpp"

#include "scene.hpp"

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

void bind_segment_mesh(py::module_& module) {
  module.def(
      "segment_mesh",
      [](const Mesh& mesh, const OwnedOptions& owned, const MaskArray& mask, int threads) {
        const Options options = owned.with(mask, threads);
        Scene scene = without_gil([&] { return segment(mesh, options); });
        const std::initializer_list<py::ssize_t> shape = {static_cast<py::ssize_t>(mesh.size())};
        return result_of(scene, adopt(std::move(scene.labels), shape), shape);
      },
      "mesh"_a, "options"_a, "mask"_a, "threads"_a);

  py::class_<MeshJoiner>(module, "MeshJoiner")
      .def(py::init([](const Mesh& mesh, const Array<std::int32_t>& labels, const OwnedOptions& owned,
                       const MaskArray& mask) {
             return without_gil([&, options = owned.with(mask)] { return MeshJoiner(mesh, span_of(labels), options); });
           }),
           "mesh"_a, "labels"_a, "options"_a, "mask"_a)
      .def(
          "join",
          [](const MeshJoiner& self, const std::vector<Surface>& faces, std::optional<std::uint8_t> kind) {
            return without_gil([&] { return self.join(faces, kind ? std::optional(Kind{*kind}) : std::nullopt); });
          },
          "faces"_a, "kind"_a)
      .def(
          "same_surface",
          [](const MeshJoiner& self, const std::vector<Surface>& surfaces) {
            return without_gil([&] { return self.same_surface(surfaces); });
          },
          "surfaces"_a);
}

}  // namespace rangeseg::bindings
