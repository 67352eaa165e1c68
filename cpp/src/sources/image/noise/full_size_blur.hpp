#pragma once

#include "sources/image/grid/reader.hpp"

namespace rangeseg {

/// Whether the smooth cells of the image at its full size have more energy in their cubic patterns than in their finer
/// ones, from a few rows. In a thinned image small shapes look like blur, but only blur shows at this scale too.
[[nodiscard]] bool is_blurred_at_full_size(const Reader& reader);

}  // namespace rangeseg
