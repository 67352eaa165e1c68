#include "rangeseg/surface.hpp"

#include <algorithm>
#include <cmath>

#include "bindings.hpp"

namespace rangeseg::bindings {
namespace {

/// Each shape's fields but its covariance, in the order of the flat list that Python sees.
auto fields(Plane& s) { return std::tie(s.center, s.normal); }
auto fields(Sphere& s) { return std::tie(s.center, s.radius, s.convex); }
auto fields(Cylinder& s) { return std::tie(s.center, s.axis, s.radius, s.convex); }
auto fields(Cone& s) { return std::tie(s.apex, s.axis, s.half_angle, s.convex); }
auto fields(Quadric& s) { return std::tie(s.point, s.normal, s.form); }
auto fields(Torus& s) { return std::tie(s.center, s.axis, s.major_radius, s.minor_radius, s.convex); }

template <class Field, class Visit>
void each_number(Field& field, const Visit& visit) {
  if constexpr (std::is_arithmetic_v<Field>) {
    visit(field);
  } else {
    std::apply([&](auto&... parts) { (each_number(parts, visit), ...); }, field);
  }
}

std::vector<double> flatten(Shape shape) {
  std::vector<double> out;
  std::visit(
      [&](auto& s) {
        auto all = fields(s);
        each_number(all, [&](double number) { out.push_back(number); });
      },
      shape);
  return out;
}

Surface assemble(std::size_t kind, const std::vector<double>& values, const Array<double>& covariance, int label,
                 std::size_t pixels, double rms) {
  Shape shape = std::array<Shape, 6>{Plane{}, Sphere{}, Cylinder{}, Cone{}, Quadric{}, Torus{}}.at(kind);
  if (values.size() != flatten(shape).size() || span_of(covariance).size() != rangeseg::covariance(shape).size()) {
    throw std::invalid_argument("the parameters or the covariance have the wrong size for this kind of surface.");
  }
  std::visit(
      [&](auto& s) {
        auto all = fields(s);
        auto next = values.begin();
        each_number(all, [&]<class T>(T& number) { number = static_cast<T>(*next++); });
        std::ranges::copy(span_of(covariance), s.covariance.begin());
      },
      shape);
  return {shape, label, pixels, rms};
}

py::array_t<double> flat_array(std::span<const double> values) {
  return py::array_t<double>(std::ssize(values), values.data());
}

py::array_t<double> square_array(std::span<const double> values) {
  const py::ssize_t size = std::lround(std::sqrt(values.size()));
  py::array_t<double> out({size, size});
  std::ranges::copy(values, out.mutable_data());
  return out;
}

template <auto Measure>
py::array_t<double> at_points(const Surface& surface, const Array<double>& array) {
  const auto points = points_of(array);
  return adopt(without_gil([&] { return Measure(surface.shape, points); }));
}

py::tuple state(const Surface& s) {
  return py::make_tuple(s.shape.index(), flatten(s.shape), square_array(covariance(s.shape)), s.label, s.pixels, s.rms);
}

Surface restore(const py::tuple& saved) {
  using State = std::tuple<std::size_t, std::vector<double>, Array<double>, int, std::size_t, double>;
  return std::apply(assemble, saved.cast<State>());
}

}  // namespace

void bind_surface(py::module_& module) {
  py::class_<QuadricGeometry>(module, "QuadricGeometry")
      .def_readonly("type", &QuadricGeometry::type)
      .def_readonly("center", &QuadricGeometry::center)
      .def_readonly("axes", &QuadricGeometry::axes)
      .def_readonly("semi_axes", &QuadricGeometry::semi_axes)
      .def_readonly("convex", &QuadricGeometry::convex);

  py::class_<Surface>(module, "Surface")
      .def(py::init(&assemble), "kind"_a, "values"_a, "covariance"_a, "label"_a, "pixels"_a, "rms"_a)
      .def(py::pickle(&state, &restore))
      .def(
          "equals", [](const Surface& a, const Surface& b) { return a == b; }, "other"_a)
      .def_readonly("label", &Surface::label)
      .def_readonly("pixels", &Surface::pixels)
      .def_readonly("rms", &Surface::rms)
      .def_property_readonly("kind", [](const Surface& s) { return s.shape.index(); })
      .def_property_readonly("values", [](const Surface& s) { return flat_array(flatten(s.shape)); })
      .def_property_readonly("covariance", [](const Surface& s) { return square_array(covariance(s.shape)); })
      .def("deviations",
           [](const Surface& s) {
             std::vector<std::pair<std::string_view, py::array_t<double>>> out;
             for (const auto& [name, values] : deviations(s.shape)) out.emplace_back(name, flat_array(values));
             return out;
           })
      .def("offset", [](const Surface& s) { return offset(std::get<Plane>(s.shape)); })
      .def("gtsam_covariance",
           [](const Surface& s) { return square_array(gtsam_covariance(std::get<Plane>(s.shape))); })
      .def(
          "gtsam_factor_covariance",
          [](const Surface& s, const std::optional<Vec3>& predicted_normal) {
            return square_array(gtsam_factor_covariance(std::get<Plane>(s.shape), predicted_normal));
          },
          "predicted_normal"_a)
      .def("geometry", [](const Surface& s) { return geometry(std::get<Quadric>(s.shape)); })
      .def(
          "coefficients",
          [](const Surface& s, const Vec3& origin) { return flat_array(coefficients(s.shape, origin)); }, "origin"_a)
      .def(
          "unit_constant_form",
          [](const Surface& s, const Vec3& origin) {
            const auto form = unit_constant_form(s.shape, origin);
            return std::pair(flat_array(form.theta), square_array(form.covariance));
          },
          "origin"_a)
      .def("distance", &at_points<signed_distance>, "points"_a)
      .def("distance_std", &at_points<distance_std>, "points"_a)
      .def(
          "transformed",
          [](const Surface& s, const Pose& pose) {
            return Surface{transformed(s.shape, pose), s.label, s.pixels, s.rms};
          },
          "pose"_a);

  module.def("tangent_basis", &tangent_basis, "unit"_a);
}

}  // namespace rangeseg::bindings
