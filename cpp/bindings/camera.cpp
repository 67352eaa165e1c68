#include "bindings.hpp"

namespace rangeseg::bindings {

void bind_camera(py::module_& module) {
  py::class_<Camera>(module, "Camera")
      .def(py::init([](double fx, double fy, double cx, double cy, std::vector<double> distortion) {
             Camera camera{fx, fy, cx, cy, std::move(distortion)};
             validate(camera);
             return camera;
           }),
           "fx"_a, "fy"_a, "cx"_a, "cy"_a, "distortion"_a);
}

}  // namespace rangeseg::bindings
