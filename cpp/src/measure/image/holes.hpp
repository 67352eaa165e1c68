#pragma once

#include <optional>

#include "measure/form/face_map.hpp"
#include "measure/image/labelled.hpp"
#include "rangeseg/measure.hpp"

namespace rangeseg {

/// The round hole that a gap in a plane is, if it is one.
[[nodiscard]] std::optional<Hole> hole_of(const LabelledImage& scene, int label, const FaceMap& map, const Gap& gap);

}  // namespace rangeseg
