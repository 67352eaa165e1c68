#pragma once

#include <optional>
#include <span>

#include "measure/form/face_map.hpp"

namespace rangeseg {

struct Extreme {
  Pixel pixel;
  float height;
};

struct Form {
  Extreme valley;
  Extreme peak;
};

/// What stands further off a face than a quarter of its size is another thing, before it or seen through it.
[[nodiscard]] double highest_flaw(double samples, double pitch);

/// The extremes of a face's filtered heights. `gaps` are those that are no holes, and `holes` the others.
/// Nothing if the face is too thin or small to filter.
[[nodiscard]] std::optional<Form> filtered_form(const FaceMap& map, const Raster<std::uint8_t>& distances,
                                                std::span<const Gap> gaps, std::span<const Gap> holes);

}  // namespace rangeseg
