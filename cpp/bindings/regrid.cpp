#include "rangeseg/regrid.hpp"

#include "bindings.hpp"

namespace rangeseg::bindings {
namespace {

std::optional<std::pair<py::array, py::array_t<std::int32_t>>> grid_of(const Cloud& scan) {
  auto result = without_gil([&] { return regrid(scan.coordinates(), scan.sides().viewpoint.value_or(Viewpoint{})); });
  auto* grid = std::get_if<Regridded>(&result);
  if (grid == nullptr && std::get<NoGrid>(result) == NoGrid::irregular) return std::nullopt;
  if (grid == nullptr) {
    throw std::invalid_argument(
        "The points are no single view: they lie behind one another. Give the sensor's origin, or the direction of "
        "parallel rays. For merged scans use from_cloud, and to fit one surface use fit.");
  }
  const auto size = [](std::size_t count) { return static_cast<py::ssize_t>(count); };
  const auto adopted = [&](auto& values) -> py::array {
    return adopt(std::move(values), {size(grid->rows), size(grid->columns), 3});
  };
  return std::pair(std::visit(adopted, grid->values), adopt(std::move(grid->pixels)));
}

}  // namespace

void bind_regrid(py::module_& module) {
  module.def("is_staggered", &is_staggered, "image"_a);
  module.def("regrid", &grid_of, "scan"_a, "The points of the grid, and each point's pixel; None if there is no grid.");
}

}  // namespace rangeseg::bindings
