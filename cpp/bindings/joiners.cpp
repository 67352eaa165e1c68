#include "options.hpp"
#include "rangeseg/cloud.hpp"
#include "rangeseg/mesh.hpp"

namespace rangeseg::bindings {
namespace {

template <class AnyJoiner, class Source>
AnyJoiner joiner_of(const Source& source, const Array<std::int32_t>& labels, const OwnedOptions& owned,
                    const MaskArray& mask) {
  const Options options = owned.with(mask);
  const auto view = span_of(labels);
  return without_gil([&] { return AnyJoiner(source, view, options); });
}

template <class AnyJoiner>
py::class_<AnyJoiner> joiner_class(py::module_& module, const char* name) {
  return py::class_<AnyJoiner>(module, name)
      .def(
          "join",
          [](const AnyJoiner& self, const std::vector<Surface>& faces, std::optional<std::uint8_t> kind) {
            return without_gil([&] { return self.join(faces, optional_kind(kind)); });
          },
          "faces"_a, "kind"_a)
      .def(
          "same_surface",
          [](const AnyJoiner& self, const std::vector<Surface>& surfaces) {
            return without_gil([&] { return self.same_surface(surfaces); });
          },
          "surfaces"_a);
}

}  // namespace

void bind_joiners(py::module_& module) {
  joiner_class<Joiner>(module, "Joiner")
      .def(py::init(&joiner_of<Joiner, Image>), "image"_a, "labels"_a, "options"_a, "mask"_a)
      .def(py::init(&joiner_of<Joiner, Cloud>), "cloud"_a, "labels"_a, "options"_a, "mask"_a);
  joiner_class<MeshJoiner>(module, "MeshJoiner")
      .def(py::init(&joiner_of<MeshJoiner, Mesh>), "mesh"_a, "labels"_a, "options"_a, "mask"_a);
}

}  // namespace rangeseg::bindings
