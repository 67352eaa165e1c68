#include <charconv>
#include <cmath>
#include <string>

#include "bindings.hpp"

namespace rangeseg::bindings {
namespace {

/// Writes what json.dumps does, ten times as fast where most of it is arrays of doubles, and null for what is not
/// finite.
class JsonWriter {
 public:
  /// `other` gives the text of any value of a type that is not known here.
  explicit JsonWriter(py::function other) : other_(std::move(other)) {}

  void write(py::handle value) {
    if (PyFloat_Check(value.ptr())) {
      write(value.cast<double>());
    } else if (value.is_none() || PyBool_Check(value.ptr())) {
      text += value.is_none() ? "null" : value.ptr() == Py_True ? "true" : "false";
    } else if (PyLong_Check(value.ptr())) {
      text += py::str(value);
    } else if (PyUnicode_Check(value.ptr()) && PyUnicode_IsIdentifier(value.ptr()) != 0) {
      text += '"' + value.cast<std::string>() + '"';
    } else if (PyDict_Check(value.ptr())) {
      write_all(py::reinterpret_borrow<py::dict>(value), "{}", [&](const auto& item) {
        write(item.first);
        text += ": ";
        write(item.second);
      });
    } else if (PyList_Check(value.ptr())) {
      write_all(py::reinterpret_borrow<py::list>(value), "[]", [&](py::handle item) { write(item); });
    } else if (holds<double>(value)) {
      const auto array = py::reinterpret_borrow<py::array>(value);
      const auto* next = static_cast<const double*>(array.data());
      write(next, {array.shape(), static_cast<std::size_t>(array.ndim())});
    } else {
      text += other_(value).cast<std::string>();
    }
  }

  std::string text;

 private:
  void write(double number) {
    std::array<char, 32> digits = {};
    const std::string_view written(digits.data(), std::to_chars(digits.data(), &digits.back(), number).ptr);
    text += std::isfinite(number) ? written : "null";
    if (std::trunc(number) == number && written.find_first_of(".en") == std::string_view::npos) text += ".0";
  }

  void write(const double*& next, std::span<const py::ssize_t> shape) {
    if (shape.empty()) return write(*next++);
    text += '[';
    for (py::ssize_t k = 0; k < shape[0]; ++k) {
      if (k > 0) text += ", ";
      write(next, shape.subspan(1));
    }
    text += ']';
  }

  template <class Items, class Write>
  void write_all(const Items& items, std::string_view brackets, const Write& write_item) {
    text += brackets[0];
    for (const char* separator = ""; const auto& item : items) {
      text += std::exchange(separator, ", ");
      write_item(item);
    }
    text += brackets[1];
  }

  py::function other_;
};

std::string json_text(const py::object& value, py::function other) {
  JsonWriter writer(std::move(other));
  writer.write(value);
  return std::move(writer.text);
}

}  // namespace

void bind_json(py::module_& module) { module.def("json_text", &json_text, "value"_a, "other"_a); }

}  // namespace rangeseg::bindings
