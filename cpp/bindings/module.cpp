#include "base/simd.hpp"
#include "bindings.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace rangeseg::bindings;
  bind_camera(module);
  bind_image(module);
  bind_mesh(module);
  bind_cloud(module);
  bind_regrid(module);
  bind_formats(module);
  bind_surface(module);
  bind_measure(module);
  bind_views(module);
  bind_json(module);
  bind_fit(module);
  bind_published(module);
  bind_segment(module);
  bind_joiners(module);
  bind_blocks(module);
  bind_curvature(module);
  bind_align(module);
  module.def("simd_targets", &rangeseg::simd_targets);
  module.def("use_simd_target", &rangeseg::use_simd_target, "name"_a);
}
