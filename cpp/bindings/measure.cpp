#include "rangeseg/measure.hpp"

#include "bindings.hpp"

namespace rangeseg::bindings {
namespace {

using Surfaces = std::vector<Surface>;
using Ends = std::optional<std::array<Vec3, 2>>;
using PatchFields = std::tuple<std::optional<double>, Vec3, double, std::vector<Vec3>, Ends, std::optional<double>>;

Patch make_patch(std::optional<double> area, const Vec3& extent, double peak_to_valley, std::vector<Vec3> outline,
                 const Ends& ends, std::optional<double> arc) {
  return {area, extent, peak_to_valley, std::move(outline), ends, arc};
}

template <auto Measure>
auto on_scene(const Image& image, const Array<std::int32_t>& labels, const Surfaces& surfaces) {
  return without_gil([&] { return Measure(image, span_of(labels), surfaces); });
}

template <auto Measure>
std::pair<double, double> between(const Surface& a, const Surface& b) {
  const Measurement result = Measure(a.shape, b.shape);
  return {result.value, result.std};
}

}  // namespace

void bind_measure(py::module_& module) {
  py::class_<Patch>(module, "Patch")
      .def(py::init(&make_patch), "area"_a, "extent"_a, "peak_to_valley"_a, "outline"_a, "ends"_a, "arc"_a)
      .def(py::pickle(
          [](const Patch& p) { return PatchFields(p.area, p.extent, p.peak_to_valley, p.outline, p.ends, p.arc); },
          [](const PatchFields& fields) { return std::apply(make_patch, fields); }))
      .def_readonly("area", &Patch::area)
      .def_readonly("extent", &Patch::extent)
      .def_readonly("peak_to_valley", &Patch::peak_to_valley)
      .def_readonly("outline", &Patch::outline)
      .def_readonly("ends", &Patch::ends)
      .def_readonly("arc", &Patch::arc)
      .def("transformed", py::overload_cast<Patch, const Pose&>(&transformed), "pose"_a);

  module.def("distance", &between<distance>, "a"_a, "b"_a);
  module.def("angle", &between<angle>, "a"_a, "b"_a);
  module.def("patches", &on_scene<patches>, "image"_a, "labels"_a, "surfaces"_a);
  module.def("touching", &on_scene<touching>, "image"_a, "labels"_a, "surfaces"_a);
  module.def(
      "residuals",
      [](const Image& image, const Array<std::int32_t>& labels, const Surfaces& surfaces) {
        return adopt(on_scene<residuals>(image, labels, surfaces), {image.rows(), image.columns()});
      },
      "image"_a, "labels"_a, "surfaces"_a);
  module.def(
      "patch",
      [](const Surface& surface, const Array<double>& points) {
        return without_gil([&] { return patch(surface.shape, points_of(points)); });
      },
      "surface"_a, "points"_a);
}

}  // namespace rangeseg::bindings
