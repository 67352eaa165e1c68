#pragma once

#include <optional>

#include "regions/test_limits.hpp"
#include "shapes/rules.hpp"

namespace rangeseg {

/// A surface plainly fits if its mean square is within this many times the noise.
inline constexpr double kPlainly = 1.2;

/// A general quadric fits two planes exactly, crossing or parallel, and a cone has a mirror image beyond its apex.
/// One real face shows no sign of either.
[[nodiscard]] bool is_one_sheet(const CellSource& cells, const Model& model, const Region& region);

/// The cone that touches a sphere along a ring of points. A narrow ring fits both, and says little to a general
/// quadric.
[[nodiscard]] Model tangent_cone(const Model& ball, const Region& region);

/// The simplest allowed kind that suits a region, fitted. A richer kind must gain more than the sensor's error and the
/// face's own unevenness account for. Nothing if no kind but those `barred` can be fitted.
[[nodiscard]] std::optional<Model> choose_kind(const TestLimits& tests, const Region& region, KindSet barred = {});

/// The same for a region that may yet grow. It need only beat the sensor's error, since a slight curve may be the start
/// of a large one.
[[nodiscard]] std::optional<Model> propose_kind(const TestLimits& tests, const Region& region);

/// Gives a region the kind that suits it, and measures its unevenness about that.
void reconsider(const TestLimits& tests, Region& region);

/// The region's own kind, fitted again.
[[nodiscard]] std::optional<Model> refit(const TestLimits& tests, const Region& region);

/// Improves a curved region's model by one step of regression. Its fit from moments is loose where the rays graze it.
void polish(const TestLimits& tests, Region& region);

}  // namespace rangeseg
