#include <string>

#include "bindings.hpp"

namespace rangeseg::bindings {
namespace {

Lens lens_named(const std::string& name) {
  if (name == "brown_conrady") return Lens::kBrownConrady;
  if (name == "inverse_brown_conrady") return Lens::kInverseBrownConrady;
  if (name == "fisheye") return Lens::kFisheye;
  throw std::invalid_argument("lens must be 'brown_conrady', 'inverse_brown_conrady' or 'fisheye', got '" + name +
                              "'.");
}

Camera camera_of(double fx, double fy, double cx, double cy, std::vector<double> distortion, const std::string& lens) {
  Camera camera{fx, fy, cx, cy, std::move(distortion), lens_named(lens)};
  validate(camera);
  return camera;
}

}  // namespace

void bind_camera(py::module_& module) {
  py::class_<Camera>(module, "Camera")
      .def(py::init(&camera_of), "fx"_a, "fy"_a, "cx"_a, "cy"_a, "distortion"_a, "lens"_a);
}

}  // namespace rangeseg::bindings
