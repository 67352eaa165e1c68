#include "robust/cloud.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <string>

namespace rangeseg::robust {
namespace {

/// Enough points to tell where the cloud is, and how large.
constexpr std::size_t kPlacementSample = 256;

std::uint64_t hash(const Vector3& point) {
  std::uint64_t state = 0;
  for (const double coordinate : point) state = Random::mix(state ^ std::bit_cast<std::uint64_t>(coordinate + 0.0));
  return state;
}

/// The median for 2 parts, the first tercile for 3.
template <class Measure>
double quantile(const Points& points, std::size_t parts, const Measure& measure) {
  std::vector<double> values(points.size());
  std::ranges::transform(points, values.begin(), measure);
  return ranked(std::move(values), (points.size() + 1) / parts);
}

Placement placement_of(const Points& points) {
  Placement out;
  if (points.size() < 2) return out;
  const Points sample = thinned(points, kPlacementSample);
  for (int k = 0; k < 3; ++k) out.origin[k] = quantile(sample, 2, [k](const Vector3& p) { return p[k]; });
  out.scale = quantile(sample, 3, [&](const Vector3& p) { return (p - out.origin).norm(); });
  return out;
}

}  // namespace

Cloud::Cloud(std::span<const Vec3> input) {
  if (input.size() > kMaxPixels) {
    throw std::invalid_argument("fit takes at most " + std::to_string(kMaxPixels) + " points. Thin them first.");
  }
  index.assign(input.size(), kMissing);
  points.reserve(input.size());
  Indices table(std::bit_ceil(2 * input.size()), kMissing);  // open addressing, at most half full
  for (std::size_t i = 0; i < input.size(); ++i) {
    const Vector3 point = to_vector(input[i]);
    if (!std::isfinite(point.squaredNorm())) continue;
    std::size_t slot = hash(point) & (table.size() - 1);
    while (table[slot] != kMissing && points[table[slot]] != point) slot = (slot + 1) & (table.size() - 1);
    if (table[slot] == kMissing) {
      table[slot] = static_cast<std::uint32_t>(points.size());
      points.push_back(point);
    }
    index[i] = table[slot];
  }
  placement = placement_of(points);
  for (Vector3& point : points) point = (point - placement.origin) / placement.scale;
}

Points select(const Points& points, const Indices& indices) {
  Points out(indices.size());
  std::ranges::transform(indices, out.begin(), [&](std::uint32_t i) { return points[i]; });
  return out;
}

Vector3 centroid(const Points& points) {
  return std::accumulate(points.begin(), points.end(), Vector3::Zero().eval()) / static_cast<double>(points.size());
}

Points thinned(const Points& points, std::size_t count) {
  if (points.size() <= count) return points;
  Random random;
  Points out(count);
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t first = k * points.size() / count;
    out[k] = points[first + random.below((k + 1) * points.size() / count - first)];
  }
  return out;
}

double ranked(std::vector<double> values, std::size_t rank) {
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(std::min(rank, values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

}  // namespace rangeseg::robust
