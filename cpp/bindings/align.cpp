#include "rangeseg/align.hpp"

#include "bindings.hpp"

namespace rangeseg::bindings {
namespace {

using Shapes = std::vector<KnownShape>;

/// From the fields of Python's NoiseModel.
NoiseModel noise_of(const py::object& noise) {
  const auto field = [&](const char* name) { return noise.attr(name).cast<double>(); };
  return {.range = field("range"),
          .sigma = field("sigma"),
          .exponent = field("exponent"),
          .correlation = field("correlation"),
          .warp = field("warp"),
          .row_offset = field("row_offset"),
          .column_offset = field("column_offset"),
          .drift = field("drift")};
}

template <class Input>
Scan scan_of(const Input& input, const Array<std::int32_t>& labels, const std::vector<Surface>& surfaces,
             const py::object& noise, const MaskArray& mask, int threads) {
  const Segmented scene(span_of(labels), surfaces, noise_of(noise));
  return without_gil([&] { return Scan(input, scene, span_of(mask), threads); });
}

template <class Input>
KnownShape shape_of(const Input& input, int threads) {
  return without_gil([&] { return KnownShape(input, threads); });
}

}  // namespace

void bind_align(py::module_& module) {
  py::class_<Scan>(module, "Scan")
      .def(py::init(&scan_of<Image>), "image"_a, "labels"_a, "surfaces"_a, "noise"_a, "mask"_a, "threads"_a)
      .def(py::init(&scan_of<Cloud>), "cloud"_a, "labels"_a, "surfaces"_a, "noise"_a, "mask"_a, "threads"_a);
  py::class_<KnownShape>(module, "KnownShape")
      .def(py::init(&shape_of<Scan>), "view"_a, "threads"_a)
      .def(py::init(&shape_of<Mesh>), "mesh"_a, "threads"_a)
      .def("points", [](const KnownShape& shape) { return table_of(shape.points()); });
  py::class_<Find>(module, "Find")
      .def_readonly("shape", &Find::shape)
      .def_readonly("pose", &Find::pose)
      .def_readonly("score", &Find::score)
      .def_property_readonly("members", [](const Find& find) {
        return py::array_t<std::uint32_t>(std::ssize(find.members), find.members.data());
      });
  py::class_<Likeness>(module, "Likeness")
      .def_readonly("fit", &Likeness::fit)
      .def_readonly("extent", &Likeness::extent);
  py::class_<Registration>(module, "Registration")
      .def_readonly("pose", &Registration::pose)
      .def_readonly("covariance", &Registration::covariance)
      .def_readonly("pairs", &Registration::pairs)
      .def_readonly("overlap", &Registration::overlap)
      .def_readonly("rms", &Registration::rms);

  module.def(
      "locate",
      [](const Shapes& shapes, const Scan& scan, int threads) {
        return without_gil([&] { return locate(shapes, scan, threads); });
      },
      "shapes"_a, "scan"_a, "threads"_a);
  module.def(
      "compare",
      [](const Shapes& shapes, const KnownShape& probe, int threads) {
        return without_gil([&] { return compare(shapes, probe, threads); });
      },
      "shapes"_a, "probe"_a, "threads"_a);
  module.def(
      "register_scans",
      [](const Scan& source, const Scan& target, const std::optional<Pose>& guess, int threads) {
        return without_gil([&] { return register_scans(source, target, guess, threads); });
      },
      "source"_a, "target"_a, "guess"_a, "threads"_a);
}

}  // namespace rangeseg::bindings
