#include "bindings.hpp"
#include "formats/lzf.hpp"
#include "formats/records.hpp"
#include "formats/table.hpp"

namespace rangeseg::bindings {
namespace {

py::array_t<std::uint8_t> lzf(const Array<std::uint8_t>& packed, std::size_t size) {
  auto bytes = without_gil([&, view = span_of(packed)] { return decompress_lzf(view, size); });
  return adopt(std::move(bytes), {static_cast<py::ssize_t>(size)});
}

std::pair<py::array_t<double>, std::size_t> table(const Array<std::uint8_t>& text, std::size_t start,
                                                  std::size_t most_rows, std::vector<std::size_t> columns,
                                                  std::pair<std::size_t, std::size_t> cells, char separator,
                                                  bool decimal_comma) {
  const auto width = static_cast<py::ssize_t>(columns.size());
  const TableFormat format{std::move(columns), cells.first, cells.second, separator, decimal_comma};
  const std::string_view view(reinterpret_cast<const char*>(text.data()), text.size());
  Table read = without_gil([&] { return read_table(view, start, most_rows, format); });
  return {adopt(std::move(read.values), {static_cast<py::ssize_t>(read.rows), width}), read.end};
}

py::array_t<std::int64_t> offsets(const Array<std::uint8_t>& bytes, std::size_t start, std::size_t count,
                                  const std::vector<PropertySize>& properties, bool big_endian) {
  return adopt(record_offsets(span_of(bytes), start, count, properties, big_endian),
               {static_cast<py::ssize_t>(count + 1)});
}

}  // namespace

void bind_formats(py::module_& module) {
  module.def("decompress_lzf", &lzf, "packed"_a, "size"_a);
  module.def("record_offsets", &offsets, "bytes"_a, "start"_a, "count"_a, "properties"_a, "big_endian"_a);
  module.def("read_table", &table, "text"_a, "start"_a, "most_rows"_a, "columns"_a, "cells"_a, "separator"_a,
             "decimal_comma"_a);
}

}  // namespace rangeseg::bindings
