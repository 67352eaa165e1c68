#pragma once

#include <optional>

#include "regions/test_limits.hpp"
#include "shapes/rules.hpp"

namespace rangeseg {

/// The final fit of a face, whose members are in the order of their cells: the kind chosen again, then regression along
/// the noise, with a covariance that allows for the whole error model and the face's own unevenness. A kind that the
/// points do not fix gives way to a simpler one. Nothing if they fix none. Its rms is not set.
[[nodiscard]] std::optional<Surface> estimate_surface(const TestLimits& tests, const Region& face, KindSet barred = {});

/// The root mean square distance of a face's points from its final surface, in the input's unit.
[[nodiscard]] double rms_of(const CellSource& cells, const Region& face, const Shape& shape);

}  // namespace rangeseg
