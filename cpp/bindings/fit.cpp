#include "rangeseg/fit.hpp"

#include "bindings.hpp"

namespace rangeseg::bindings {

void bind_fit(py::module_& module) {
  module.def(
      "fit",
      [](const Array<double>& array, std::optional<std::uint8_t> kind, std::optional<Vec3> origin,
         std::optional<double> radius, std::optional<double> noise, bool outliers, std::optional<Vec3> axis) {
        const auto points = points_of(array);
        const FitOptions options{optional_kind(kind), origin, radius, noise, outliers, axis};
        Fit result = without_gil([&] { return fit(points, options); });
        return std::pair(result.surface, adopt(std::move(result.inliers)));
      },
      "points"_a, "kind"_a, "origin"_a, "radius"_a, "noise"_a, "outliers"_a, "axis"_a);
}

}  // namespace rangeseg::bindings
