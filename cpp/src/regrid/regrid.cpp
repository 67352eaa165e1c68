#include "rangeseg/regrid.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "regrid/chart_search.hpp"
#include "regrid/lattice.hpp"

namespace rangeseg {
namespace {

constexpr std::int32_t kNone = -1;

/// The ray that each pixel holds, and the pixel of each ray.
struct Seating {
  std::vector<std::int32_t> rays;
  std::vector<std::int32_t> pixels;
  /// How many points differ from the one that their pixel holds.
  std::size_t left_out = 0;
  /// How many have no pixel, though they are not on the ray of the one that took it.
  std::size_t displaced = 0;
};

/// Of several echoes a pixel holds the last, since the others may be leaves, glass or dust. Those beside it on the same
/// surface share the pixel.
Seating seated(const ScanRays& rays, const RayLattice& lattice) {
  constexpr double kOneRay = 0.1;  // Spacings.
  Seating seating = {std::vector(lattice.rows.count * lattice.columns.count, kNone),
                     std::vector<std::int32_t>(rays.size())};
  const auto width = static_cast<std::int32_t>(lattice.columns.count);
  for (std::int32_t ray = 0; ray < std::ssize(rays.vectors); ++ray) {
    seating.pixels[ray] = lattice.rows.numbers[ray] * width + lattice.columns.numbers[ray];
    std::int32_t& held = seating.rays[seating.pixels[ray]];
    if (held == kNone || rays.depth(rays.vector(ray)) > rays.depth(rays.vector(held))) held = ray;
  }
  for (std::int32_t ray = 0; ray < std::ssize(rays.vectors); ++ray) {
    const std::int32_t held = seating.rays[seating.pixels[ray]];
    if (held == ray) continue;
    const double apart = (rays.vector(ray) - rays.vector(held)).norm();
    seating.left_out += apart > 0 ? 1 : 0;
    if (!(apart > lattice.spacing * rays.reach(rays.vector(held)))) continue;
    seating.pixels[ray] = kNone;
    const double aside = (rays.position(rays.vector(ray)) - rays.position(rays.vector(held))).norm();
    seating.displaced += aside > kOneRay * lattice.spacing ? 1 : 0;
  }
  return seating;
}

/// Whether the grid keeps nearly every point, and most of them have neighbours in it.
bool is_the_sensors_own(const Seating& seating, std::size_t columns) {
  // Lidars that report two echoes have a second one on up to a tenth of their rays.
  constexpr double kMostLeftOut = 0.15;
  // After random thinning fewer have, and cells of the grid would be mostly empty.
  constexpr double kLeastAdjacent = 0.65;
  // A camera's wall is a lattice from any viewpoint, but from a false one the things before it fall on its pixels.
  constexpr double kMostDisplaced = 0.001;
  const auto share = [&](std::size_t some) {
    return static_cast<double>(some) / static_cast<double>(seating.pixels.size());
  };
  if (share(seating.left_out) > kMostLeftOut || share(seating.displaced) > kMostDisplaced) return false;
  const std::vector<std::int32_t>& held = seating.rays;
  return std::ranges::all_of(std::array{std::size_t{1}, columns}, [&](std::size_t step) {
    std::size_t filled = 0;
    std::size_t adjacent = 0;
    for (std::size_t pixel = step; pixel < held.size(); ++pixel) {
      filled += static_cast<std::size_t>(held[pixel] != kNone);
      adjacent += static_cast<std::size_t>((held[pixel] | held[pixel - step]) >= 0);
    }
    return static_cast<double>(adjacent) >= kLeastAdjacent * static_cast<double>(filled);
  });
}

template <class T>
std::vector<T> values_of(std::span<const T> xyz, const ScanRays& rays, const Seating& seating) {
  std::vector<T> values(3 * seating.rays.size(), std::numeric_limits<T>::quiet_NaN());
  for (std::size_t pixel = 0; pixel < seating.rays.size(); ++pixel) {
    if (const std::int32_t ray = seating.rays[pixel]; ray != kNone)
      std::copy_n(&xyz[3 * std::size_t{rays.points[ray]}], 3, &values[3 * pixel]);
  }
  return values;
}

}  // namespace

Image Regridded::image() const {
  const Values view = std::visit([](const auto& stored) { return Values(std::span(stored)); }, values);
  return {view, rows, columns, PointLayout{viewpoint}};
}

std::variant<Regridded, NoGrid> regrid(Coordinates points, const Viewpoint& viewpoint) {
  // Fewer points cannot show a lattice.
  constexpr std::size_t kFewestRays = 16;
  const Cloud scan(points, {.viewpoint = viewpoint});
  const ScanRays rays(scan);
  if (rays.size() < kFewestRays) return NoGrid::irregular;
  const std::vector<RayPair> pairs = sample_pairs(rays);
  if (pairs.empty()) return NoGrid::several_views;
  const VotedChart best = find_chart(rays, pairs);
  // A lidar in foliage may have any number of jumps.
  const bool is_one_sensor = !rays.direction && best.vote > kSureLatticeVote;
  if (!is_one_sensor && lie_behind_one_another(rays, pairs)) return NoGrid::several_views;
  const std::optional<RayLattice> lattice =
      best.vote < kLeastLatticeVote ? std::nullopt : find_lattice(rays, pairs, best.chart);
  if (!lattice) return NoGrid::irregular;
  const Seating seating = seated(rays, *lattice);
  if (!is_the_sensors_own(seating, lattice->columns.count)) return NoGrid::irregular;

  Regridded grid = {lattice->rows.count, lattice->columns.count, {}, std::vector(scan.size(), kNone), viewpoint};
  std::visit([&](auto xyz) { grid.values = values_of(xyz, rays, seating); }, points);
  for (std::size_t ray = 0; ray < rays.size(); ++ray) grid.pixels[rays.points[ray]] = seating.pixels[ray];
  return grid;
}

}  // namespace rangeseg
