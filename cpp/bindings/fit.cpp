#include "bindings.hpp"

namespace rangeseg::bindings {

void bind_fit(py::module_& /*module*/) {}

}  // namespace rangeseg::bindings
