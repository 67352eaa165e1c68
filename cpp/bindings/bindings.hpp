#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "rangeseg/image.hpp"
#include "rangeseg/interrupt.hpp"
#include "rangeseg/surface.hpp"

namespace rangeseg::bindings {

namespace py = pybind11;
using namespace pybind11::literals;

/// Any array, converted if need be to contiguous T.
template <class T>
using Array = py::array_t<T, py::array::c_style | py::array::forcecast>;
using MaskArray = std::optional<Array<std::uint8_t>>;

template <class T>
std::span<const T> span_of(const Array<T>& array) {
  return {array.data(), static_cast<std::size_t>(array.size())};
}

/// Empty for None.
template <class T>
std::span<const T> span_of(const std::optional<Array<T>>& array) {
  return array ? span_of(*array) : std::span<const T>();
}

/// Whether an object is a contiguous array of T, and so can be read in place.
template <class T>
bool holds(py::handle object) {
  return py::isinstance<py::array_t<T, py::array::c_style>>(object);
}

/// The values of an array that holds<T>().
template <class T>
std::span<const T> view_of(const py::array& array) {
  return {static_cast<const T*>(array.data()), static_cast<std::size_t>(array.size())};
}

inline std::optional<Kind> optional_kind(std::optional<std::uint8_t> number) {
  return number ? std::optional(Kind{*number}) : std::nullopt;
}

inline std::span<const Vec3> points_of(const Array<double>& array) {
  if (array.ndim() != 2 || array.shape(1) != 3) throw std::invalid_argument("points need shape (N, 3).");
  return {reinterpret_cast<const Vec3*>(array.data()), static_cast<std::size_t>(array.shape(0))};
}

/// An array that takes over a vector's memory.
template <class T, class Allocator>
py::array_t<T> adopt(std::vector<T, Allocator>&& values, std::initializer_list<py::ssize_t> shape) {
  using Owner = std::vector<T, Allocator>;
  auto* owner = new Owner(std::move(values));
  return py::array_t<T>(shape, owner->data(), py::capsule(owner, [](void* p) { delete static_cast<Owner*>(p); }));
}

/// The same, with one dimension.
template <class T, class Allocator>
py::array_t<T> adopt(std::vector<T, Allocator>&& values) {
  const auto size = std::ssize(values);
  return adopt(std::move(values), {size});
}

/// A copy, with two dimensions.
template <class T, std::size_t Columns>
py::array_t<T> table_of(const std::vector<std::array<T, Columns>>& rows) {
  return py::array_t<T>({rows.size(), Columns}, reinterpret_cast<const T*>(rows.data()));
}

/// Runs a long call with the GIL released, and lets Ctrl-C stop it.
template <class Call>
auto without_gil(const Call& call) {
  const py::gil_scoped_release release;
  const InterruptScope scope([] {
    const py::gil_scoped_acquire acquire;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  });
  return call();
}

void bind_camera(py::module_& module);
void bind_image(py::module_& module);
void bind_mesh(py::module_& module);
void bind_cloud(py::module_& module);
void bind_regrid(py::module_& module);
void bind_formats(py::module_& module);
void bind_surface(py::module_& module);
void bind_measure(py::module_& module);
void bind_views(py::module_& module);
void bind_json(py::module_& module);
void bind_fit(py::module_& module);
void bind_published(py::module_& module);
void bind_segment(py::module_& module);
void bind_joiners(py::module_& module);
void bind_blocks(py::module_& module);
void bind_curvature(py::module_& module);
void bind_align(py::module_& module);

}  // namespace rangeseg::bindings
