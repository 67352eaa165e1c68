#include "bindings.hpp"

namespace rangeseg::bindings {

void bind_blocks(py::module_& /*module*/) {}

}  // namespace rangeseg::bindings
