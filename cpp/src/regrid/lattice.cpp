#include "regrid/lattice.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/numbers.hpp"
#include "base/statistics.hpp"

namespace rangeseg {
namespace {

/// Between neighbouring lines. Infinite if there is only one.
struct Spacing {
  double narrow = kInfinity;
  double usual = kInfinity;
};

/// Of columns, and of rows.
std::array<Spacing, 2> spacings_in(const RayChart& chart, const std::vector<RayPair>& pairs) {
  // No lines are closer than the usual spacing over this.
  constexpr double kMostUneven = 10;
  const bool is_spherical = chart.type == RayChart::Type::spherical;
  std::array<std::vector<double>, 2> spans;
  for (const RayPair& pair : pairs) {
    const Vector<2> start = chart(pair.start);
    Vector<2> span = (chart(pair.end) - start).cwiseAbs();
    if (is_spherical) span[0] = std::min(span[0], kTurn - span[0]);
    const int axis = span[0] * (is_spherical ? std::abs(std::cos(start[1])) : 1) > span[1] ? 0 : 1;
    if (span[axis] > 0) spans[axis].push_back(span[axis]);
  }
  std::array<Spacing, 2> spacings;
  for (const int axis : {0, 1}) {
    if (spans[axis].empty()) continue;
    const auto usual = quantile<double>(spans[axis], 0.5);
    spacings[axis] = {std::max(quantile<double>(spans[axis], 0.1), usual / kMostUneven), usual};
  }
  return spacings;
}

/// Moves the seam of the azimuths into the widest gap between them. Returns whether there is none: the scan goes round.
bool open_circle(std::vector<float>& azimuths, double step) {
  constexpr int kBinsPerStep = 4;
  constexpr int kWidestInTurn = 3 * kBinsPerStep;
  const auto bins = static_cast<int>(std::clamp(kBinsPerStep * kTurn / step, 8.0, 1e6));
  const auto bin = [&, per_angle = static_cast<float>(bins / kTurn)](float azimuth) {
    return std::clamp(static_cast<int>((azimuth + std::numbers::pi_v<float>)*per_angle), 0, bins - 1);
  };
  std::vector<std::uint8_t> is_filled(bins, 0);
  for (const float azimuth : azimuths) is_filled[bin(azimuth)] = 1;
  // Each filled bin, after the distance to the next.
  std::vector<std::pair<int, int>> gaps;
  const auto first = static_cast<int>(std::ranges::find(is_filled, 1) - is_filled.begin());
  for (int k = bins - 1, next = first + bins; k >= first; --k) {
    if (is_filled[k] != 0) gaps.emplace_back(std::exchange(next, k) - k, k);
  }
  const int widest = std::ranges::max(gaps).first;
  const bool is_round = widest <= kWidestInTurn;
  // A full turn keeps its seam at the rear, between two columns.
  const int wanted = is_round ? std::min(widest, kBinsPerStep - 1) : widest;
  const auto seam = std::ranges::find_if(gaps, [&](const auto& gap) { return gap.first >= wanted; });
  if (seam == gaps.begin()) return is_round;
  for (float& azimuth : azimuths) azimuth += bin(azimuth) <= seam->second ? static_cast<float>(kTurn) : 0;
  return is_round;
}

}  // namespace

std::optional<RayLattice> find_lattice(const ScanRays& rays, const std::vector<RayPair>& pairs, const RayChart& chart) {
  // A grid may have this many pixels for each ray, and always the second number.
  constexpr double kMostPixelsPerRay = 50;
  constexpr double kAlwaysAllowed = 1U << 22U;
  const double room =
      std::clamp<double>(kMostPixelsPerRay * static_cast<double>(rays.size()), kAlwaysAllowed, kMaxPixels);
  const std::array<Spacing, 2> spacings = spacings_in(chart, pairs);
  std::array<std::vector<float>, 2> places = chart(rays);
  const bool is_round = chart.type == RayChart::Type::spherical && open_circle(places[0], spacings[0].usual);

  std::array<std::optional<Numbering>, 2> lines;
  std::array<double, 2> counts = {};
  for (const int axis : {0, 1}) {
    Eigen::Map<Eigen::ArrayXf> values(places[axis].data(), std::ssize(places[axis]));
    values -= values.minCoeff();
    const std::optional<Numbering>& found = lines[axis] = on_lines(places[axis], spacings[axis].narrow);
    const double steps = values.maxCoeff() / spacings[axis].usual;
    if (!(steps < room)) return std::nullopt;
    counts[axis] = found ? static_cast<double>(found->count) : steps + 1;
  }
  auto& [columns, rows] = lines;
  if (counts[0] * counts[1] > room) return std::nullopt;
  if (rows && !columns)
    columns = along_lines(places[0], spacings[0].usual, *rows, is_round ? std::optional(kTurn) : std::nullopt);
  if (columns && !rows) rows = along_lines(places[1], spacings[1].usual, *columns, std::nullopt);
  if (!columns || !rows || static_cast<double>(columns->count * rows->count) > room) return std::nullopt;
  const auto known = [](const Spacing& spacing) { return std::isfinite(spacing.usual) ? spacing.usual : 0; };
  return RayLattice{*std::move(columns), *std::move(rows), std::max(known(spacings[0]), known(spacings[1]))};
}

}  // namespace rangeseg
