#include "robust/cloud.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <string>

#include "base/statistics.hpp"

namespace rangeseg::robust {
namespace {

/// Enough points to tell where the cloud is, and how large.
constexpr std::size_t kPlacementSample = 256;

std::uint64_t hash(const Vector3& point) {
  std::uint64_t state = 0;
  for (const double coordinate : point) state = Random::mix(state ^ std::bit_cast<std::uint64_t>(coordinate + 0.0));
  return state;
}

/// Keeps the first of each set of points that have equal keys.
template <class Key>
class Distinct {
 public:
  Distinct(std::size_t capacity, Key key) : key_(key), table_(std::bit_ceil(2 * capacity), WorkingPoints::kMissing) {
    points.reserve(capacity);
  }

  /// Where the point, or its earlier equal, stands in `points`.
  std::uint32_t add(const Vector3& point) {
    const Vector3 key = key_(point);
    std::size_t slot = hash(key) & (table_.size() - 1);
    while (table_[slot] != WorkingPoints::kMissing && key_(points[table_[slot]]) != key)
      slot = (slot + 1) & (table_.size() - 1);
    if (table_[slot] == WorkingPoints::kMissing) {
      table_[slot] = static_cast<std::uint32_t>(points.size());
      points.push_back(point);
    }
    return table_[slot];
  }

  Points points;

 private:
  Key key_;
  /// Open addressing, at most half full.
  Indices table_;
};

Placement placement_of(const Points& points) {
  Placement out;
  if (points.size() < 2) return out;
  const Points sample = thinned(points, kPlacementSample);
  std::vector<double> values(sample.size());
  for (int k = 0; k < 3; ++k) {
    std::ranges::transform(sample, values.begin(), [k](const Vector3& p) { return p[k]; });
    out.origin[k] = ranked(values, (sample.size() + 1) / 2);
  }
  std::ranges::transform(sample, values.begin(), [&](const Vector3& p) { return (p - out.origin).norm(); });
  out.scale = ranked(values, (sample.size() + 1) / 3);
  return out;
}

}  // namespace

WorkingPoints::WorkingPoints(std::span<const Vec3> input) {
  if (input.size() > kMaxPixels) {
    throw std::invalid_argument("fit takes at most " + std::to_string(kMaxPixels) + " points. Thin them first.");
  }
  index.assign(input.size(), kMissing);
  Distinct distinct(input.size(), std::identity());
  for (std::size_t i = 0; i < input.size(); ++i) {
    const Vector3 point = to_vector(input[i]);
    if (std::isfinite(point.squaredNorm())) index[i] = distinct.add(point);
  }
  points = std::move(distinct.points);
  placement = placement_of(points);
  for (Vector3& point : points) point = (point - placement.origin) / placement.scale;

  const Indices sane =
      indices_where(points.size(), [&](std::size_t i) { return points[i].squaredNorm() < square(kFarthest); });
  if (sane.size() == points.size()) return;
  Indices renumbered(points.size(), kMissing);
  for (std::uint32_t k = 0; k < sane.size(); ++k) renumbered[sane[k]] = k;
  for (std::uint32_t& i : index) i = i == kMissing ? i : renumbered[i];
  points = select(points, sane);
}

Points select(const Points& points, const Indices& indices) {
  Points out(indices.size());
  std::ranges::transform(indices, out.begin(), [&](std::uint32_t i) { return points[i]; });
  return out;
}

Vector3 centroid(const Points& points) {
  return std::accumulate(points.begin(), points.end(), Vector3::Zero().eval()) / static_cast<double>(points.size());
}

Matrix<3> scatter(std::span<const Vector3> points) {
  Vector3 sum = Vector3::Zero();
  Matrix<3> squares = Matrix<3>::Zero();
  for (const Vector3& point : points) {
    const Vector3 local = point - points[0];
    sum += local;
    squares += local * local.transpose();
  }
  const auto count = static_cast<double>(points.size());
  return (squares - sum * sum.transpose() / count) / count;
}

Points nearest(const Points& points, const Vector3& center, std::size_t count) {
  std::vector<double> squares(points.size());
  std::ranges::transform(points, squares.begin(), [&](const Vector3& p) { return (p - center).squaredNorm(); });
  const double reach = ranked(squares, count - 1);
  return select(points, indices_where(points.size(), [&](std::size_t i) { return squares[i] <= reach; }));
}

Points spaced(const Points& points, double step) {
  Distinct distinct(points.size(), [step](const Vector3& p) -> Vector3 { return (p / step).array().round(); });
  for (const Vector3& point : points) distinct.add(point);
  return std::move(distinct.points);
}

Crowd crowd_of(const Points& points) {
  constexpr std::size_t kProbes = 64;
  constexpr double kReach = 0.08;  // of the cloud's size; a surface across it has 1% of its points that close
  constexpr int kFewestNear = 10;  // of the probes
  const Points probes = thinned(points, kProbes);
  std::vector<double> apart(probes.size());
  for (std::size_t k = 0; k < probes.size(); ++k)
    apart[k] = (probes[k] - probes[(k + probes.size() / 2) % probes.size()]).norm();
  const double reach = kReach * ranked(apart, 3 * apart.size() / 4);
  const auto is_near = [&](const Vector3& a, const Vector3& b) { return (a - b).squaredNorm() < square(reach); };
  Points centers;
  std::ranges::copy_if(probes, std::back_inserter(centers), [&](const Vector3& probe) {
    return std::ranges::count_if(probes, std::bind_front(is_near, probe)) >= kFewestNear;
  });
  Crowd out;
  for (const Vector3& point : points) {
    (std::ranges::any_of(centers, std::bind_front(is_near, point)) ? out.members : out.rest).push_back(point);
  }
  return out;
}

double ranked(std::vector<double> values, std::size_t rank) {
  const auto last = static_cast<double>(std::max<std::size_t>(values.size() - 1, 1));
  return quantile<double>(values, static_cast<double>(std::min(rank, values.size() - 1)) / last);
}

}  // namespace rangeseg::robust
