#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

#include "rangeseg/cloud.hpp"
#include "rangeseg/image.hpp"

namespace rangeseg {

/// The loose points of a scan, back on their sensor's grid.
struct Regridded {
  /// A view of `values`.
  [[nodiscard]] Image image() const;

  std::size_t rows = 0;
  std::size_t columns = 0;
  /// x, y and z of each pixel, row by row, in the type of the points. NaN where there is no return.
  std::variant<std::vector<float>, std::vector<double>> values;
  /// The row-major pixel of each point. -1 for one that is no return, and for an echo in front of its ray's last one.
  std::vector<std::int32_t> pixels;
  Viewpoint viewpoint;
};

/// Why points have no grid. Either way they can be segmented as a Cloud.
enum class NoGrid : std::uint8_t {
  /// They are one view, but their rays follow no lattice, or leave most of one empty.
  irregular,
  /// They lie behind one another, so the viewpoint is not theirs.
  several_views
};

/// Finds the lattice of a camera, a scanner, a spinning lidar or parallel rays. Neither the order of the points nor the
/// way that the sensor was turned matters.
///
/// Throws std::invalid_argument as Cloud does.
[[nodiscard]] std::variant<Regridded, NoGrid> regrid(Coordinates points, const Viewpoint& viewpoint = {});

/// Whether the rows of a lidar's grid are shifted against each other, because a column is one instant and not one
/// azimuth. Such an image must be regridded before it is segmented.
[[nodiscard]] bool is_staggered(const Image& image);

}  // namespace rangeseg
