#pragma once

#include "measure/description.hpp"
#include "measure/form/face_map.hpp"
#include "measure/image/labelled.hpp"

namespace rangeseg {

/// What one pass over a face's rows gives.
struct FaceScan {
  FaceMap map;
  Interval residuals = {};
  double area = 0;
};

/// The face must have a pixel.
[[nodiscard]] FaceScan scan_face(const LabelledImage& scene, int label);

}  // namespace rangeseg
