#include "bindings.hpp"

namespace rangeseg::bindings {

void bind_surface(py::module_& /*module*/) {}

}  // namespace rangeseg::bindings
