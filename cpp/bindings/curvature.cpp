#include "bindings.hpp"

namespace rangeseg::bindings {

void bind_curvature(py::module_& /*module*/) {}

}  // namespace rangeseg::bindings
