#include "bindings.hpp"

namespace rangeseg::bindings {

void bind_formats(py::module_& /*module*/) {}

}  // namespace rangeseg::bindings
