#include "bindings.hpp"
#include "formats/lzf.hpp"
#include "formats/polygons.hpp"
#include "formats/records.hpp"
#include "formats/table.hpp"

namespace rangeseg::bindings {
namespace {

using Bytes = Array<std::uint8_t>;
using Integers = py::array_t<std::int32_t>;

std::string_view text_of(const Bytes& text) {
  return {reinterpret_cast<const char*>(text.data()), span_of(text).size()};
}

py::array_t<std::uint8_t> lzf(const Array<std::uint8_t>& packed, std::size_t size) {
  return adopt(without_gil([&, view = span_of(packed)] { return decompress_lzf(view, size); }));
}

std::pair<py::array_t<double>, std::size_t> table(const Array<std::uint8_t>& text, std::size_t start,
                                                  std::size_t most_rows, std::vector<std::size_t> columns,
                                                  std::pair<std::size_t, std::size_t> cells, char separator,
                                                  bool decimal_comma) {
  const auto width = static_cast<py::ssize_t>(columns.size());
  const TableFormat format{std::move(columns), cells.first, cells.second, separator, decimal_comma};
  Table read = without_gil([&, view = text_of(text)] { return read_table(view, start, most_rows, format); });
  return {adopt(std::move(read.values), {static_cast<py::ssize_t>(read.rows), width}), read.end};
}

std::tuple<Integers, py::array_t<std::uint8_t>, std::size_t> lists(const Bytes& bytes, std::size_t start,
                                                                   std::size_t count,
                                                                   const std::vector<PropertySize>& properties,
                                                                   bool big_endian, std::size_t wanted) {
  Lists read = read_lists(span_of(bytes), start, count, properties, big_endian, wanted);
  return {adopt(std::move(read.sizes)), adopt(std::move(read.items)), read.end};
}

template <auto Read>
std::tuple<py::array_t<double>, Integers, Integers> polygons(const Bytes& text) {
  Polygons read = without_gil([view = text_of(text)] { return Read(view); });
  return {table_of(read.vertices), adopt(std::move(read.sizes)), adopt(std::move(read.corners))};
}

std::tuple<Integers, Integers, std::size_t> ply_faces(const Bytes& text, std::size_t start, std::size_t count,
                                                      const std::vector<std::uint8_t>& is_list, std::size_t wanted) {
  Polygons read =
      without_gil([&, view = text_of(text)] { return read_ply_faces(view, start, count, is_list, wanted); });
  return {adopt(std::move(read.sizes)), adopt(std::move(read.corners)), read.end};
}

Integers triangles(const Array<double>& vertices, const Array<std::int32_t>& sizes,
                   const Array<std::int32_t>& corners) {
  return table_of(
      without_gil([&, points = points_of(vertices)] { return triangulate(points, span_of(sizes), span_of(corners)); }));
}

}  // namespace

void bind_formats(py::module_& module) {
  module.def("decompress_lzf", &lzf, "packed"_a, "size"_a);
  module.def("read_lists", &lists, "bytes"_a, "start"_a, "count"_a, "properties"_a, "big_endian"_a, "wanted"_a);
  module.def("read_stl", &polygons<read_stl>, "text"_a);
  module.def("read_obj", &polygons<read_obj>, "text"_a);
  module.def("read_ply_faces", &ply_faces, "text"_a, "start"_a, "count"_a, "is_list"_a, "wanted"_a);
  module.def("triangulate", &triangles, "vertices"_a, "sizes"_a, "corners"_a);
  module.def("read_table", &table, "text"_a, "start"_a, "most_rows"_a, "columns"_a, "cells"_a, "separator"_a,
             "decimal_comma"_a);
}

}  // namespace rangeseg::bindings
