#include "bindings.hpp"

namespace rangeseg::bindings {

void bind_segment(py::module_& /*module*/) {}

}  // namespace rangeseg::bindings
