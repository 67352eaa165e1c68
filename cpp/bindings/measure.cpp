#include "rangeseg/measure.hpp"

#include "bindings.hpp"

namespace rangeseg::bindings {
namespace {

using Surfaces = std::vector<Surface>;
using Ends = std::optional<std::array<Vec3, 2>>;
/// Center, radius and covariance.
using Holes = std::optional<std::vector<std::tuple<Vec3, double, Covariance<4>>>>;
using PatchFields = std::tuple<std::optional<double>, Vec3, double, std::vector<Vec3>, Ends, std::optional<double>,
                               std::optional<double>, Ends, Holes>;

Patch make_patch(std::optional<double> area, const Vec3& extent, double peak_to_valley, std::vector<Vec3> outline,
                 const Ends& ends, std::optional<double> arc, std::optional<double> form, const Ends& extremes,
                 const Holes& holes) {
  Patch patch = {area, extent, peak_to_valley, std::move(outline), ends, arc, form, extremes};
  if (!holes) return patch;
  patch.holes.emplace();
  for (const auto& [center, radius, covariance] : *holes) patch.holes->push_back({center, radius, covariance});
  return patch;
}

PatchFields fields_of(const Patch& p) {
  Holes holes;
  if (p.holes) {
    holes.emplace();
    for (const Hole& hole : *p.holes) holes->emplace_back(hole.center, hole.radius, hole.covariance);
  }
  return {p.area, p.extent, p.peak_to_valley, p.outline, p.ends, p.arc, p.form, p.extremes, holes};
}

/// As spheres.
std::optional<Surfaces> holes_of(const Patch& patch) {
  if (!patch.holes) return std::nullopt;
  Surfaces out;
  for (const Hole& hole : *patch.holes) out.push_back({as_shape(hole)});
  return out;
}

const Plane& plane_of(const Surface& surface) { return std::get<Plane>(surface.shape); }

template <auto Measure>
std::pair<double, double> to_datum(const Surface& datum, const Surface& face, const Patch& patch) {
  const Measurement result = Measure(datum.shape, face.shape, patch);
  return {result.value, result.std};
}

template <class Source>
void bind_measures_of(py::module_& module) {
  using Labels = Array<std::int32_t>;
  module.def(
      "patches",
      [](const Source& source, const Labels& labels, const Surfaces& surfaces) {
        return without_gil([&] { return patches(source, span_of(labels), surfaces); });
      },
      "source"_a, "labels"_a, "surfaces"_a);
  module.def(
      "touching",
      [](const Source& source, const Labels& labels, const Surfaces& surfaces) {
        return without_gil([&] { return touching(source, span_of(labels), surfaces); });
      },
      "source"_a, "labels"_a, "surfaces"_a);
  module.def(
      "residuals",
      [](const Source& source, const Labels& labels, const Surfaces& surfaces) {
        return adopt(without_gil([&] { return residuals(source, span_of(labels), surfaces); }));
      },
      "source"_a, "labels"_a, "surfaces"_a);
}

template <auto Measure>
std::pair<double, double> between(const Surface& a, const Surface& b) {
  const Measurement result = Measure(a.shape, b.shape);
  return {result.value, result.std};
}

}  // namespace

void bind_measure(py::module_& module) {
  py::class_<Patch>(module, "Patch")
      .def(py::init(&make_patch), "area"_a, "extent"_a, "peak_to_valley"_a, "outline"_a, "ends"_a, "arc"_a, "form"_a,
           "extremes"_a, "holes"_a)
      .def(py::pickle(&fields_of, [](const PatchFields& fields) { return std::apply(make_patch, fields); }))
      .def_readonly("area", &Patch::area)
      .def_readonly("extent", &Patch::extent)
      .def_readonly("peak_to_valley", &Patch::peak_to_valley)
      .def_property_readonly("outline", [](const Patch& patch) { return table_of(patch.outline); })
      .def_readonly("ends", &Patch::ends)
      .def_readonly("arc", &Patch::arc)
      .def_readonly("form", &Patch::form)
      .def_readonly("extremes", &Patch::extremes)
      .def_property_readonly("holes", &holes_of)
      .def("transformed", py::overload_cast<Patch, const Pose&>(&transformed), "pose"_a);

  module.def("distance", &between<distance>, "a"_a, "b"_a);
  module.def("angle", &between<angle>, "a"_a, "b"_a);
  module.def("parallelism", &to_datum<parallelism>, "datum"_a, "face"_a, "patch"_a);
  module.def("squareness", &to_datum<squareness>, "datum"_a, "face"_a, "patch"_a);
  module.def(
      "edge", [](const Surface& a, const Surface& b) { return Surface{as_shape(edge(plane_of(a), plane_of(b)))}; },
      "a"_a, "b"_a);
  module.def(
      "corner",
      [](const Surface& a, const Surface& b, const Surface& c) {
        return Surface{as_shape(corner(plane_of(a), plane_of(b), plane_of(c)))};
      },
      "a"_a, "b"_a, "c"_a);
  bind_measures_of<Image>(module);
  bind_measures_of<Cloud>(module);
  bind_measures_of<Mesh>(module);
  module.def(
      "patch",
      [](const Surface& surface, const Array<double>& points, const Array<std::uint8_t>& inliers) {
        return without_gil([&] { return patch(surface.shape, points_of(points), span_of(inliers)); });
      },
      "surface"_a, "points"_a, "inliers"_a);
}

}  // namespace rangeseg::bindings
