#include "rangeseg/published.hpp"

#include "bindings.hpp"

namespace rangeseg::bindings {

void bind_published(py::module_& module) {
  using Optional = std::optional<double>;
  py::class_<PublishedMethod>(module, "PublishedMethod")
      .def(py::init([](Optional threshold, double window_ratio, Optional depth_jump, double outlier_share,
                       double misfit_ratio, double misfit_share, Optional planarity, Optional point_distance) {
             const PublishedMethod method = {threshold,    window_ratio, depth_jump, outlier_share,
                                             misfit_ratio, misfit_share, planarity,  point_distance};
             validate(method);
             return method;
           }),
           "threshold"_a, "window_ratio"_a, "depth_jump"_a, "outlier_share"_a, "misfit_ratio"_a, "misfit_share"_a,
           "planarity"_a, "point_distance"_a);

  py::class_<DistanceHistogram>(module, "DistanceHistogram")
      .def_readonly("edges", &DistanceHistogram::edges)
      .def_readonly("counts", &DistanceHistogram::counts)
      .def_readonly("threshold", &DistanceHistogram::threshold);
}

}  // namespace rangeseg::bindings
