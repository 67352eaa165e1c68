#include "regrid/ray_pairs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <random>

#include "base/numbers.hpp"
#include "base/statistics.hpp"

namespace rangeseg {
namespace {

/// Neighbours are sought within patches. One must span several rings of a lidar that is 20 times finer along them.
constexpr std::size_t kPatches = 32;
constexpr std::size_t kPatchPoints = 250;
constexpr std::size_t kPairsFromPatch = 16;

/// The positions of up to `count` rays, one from each equal run of them.
std::vector<Vector3> spread_positions(const ScanRays& rays, std::size_t count) {
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): the same points give the same grid.
  count = std::min(count, rays.size());
  std::vector<Vector3> positions;
  positions.reserve(count);
  for (std::size_t k = 0; k < count; ++k)
    positions.push_back(rays.position(rays.vector(k * rays.size() / count + random() % (rays.size() / count))));
  return positions;
}

/// The side of the square that each ray has to itself, near the seeds.
double mean_spacing(const ScanRays& rays, const std::vector<Vector3>& seeds) {
  // Enough to tell a scan's density within a few tens of percent.
  constexpr std::size_t kSample = 2048;
  constexpr std::size_t kRank = 6;
  const std::vector<Vector3> sample = spread_positions(rays, kSample);
  std::vector<double> squares(sample.size());
  const auto squared_reach = [&](const Vector3& seed) {
    std::ranges::transform(sample, squares.begin(), [&](const Vector3& p) { return (p - seed).squaredNorm(); });
    std::ranges::partial_sort(squares, squares.begin() + kRank + 1);
    return squares[kRank];
  };
  const double share = static_cast<double>(sample.size()) / static_cast<double>(rays.size());
  return std::sqrt(median_of(seeds, squared_reach).value_or(0) * std::numbers::pi * share / kRank);
}

/// For each seed, the rays in the same cube of positions. Seeds that share a cube share one patch.
std::vector<std::vector<std::uint32_t>> patches_round(const ScanRays& rays, const std::vector<Vector3>& seeds,
                                                      double side) {
  using Cube = std::array<std::int64_t, 3>;
  const auto cube_of = [per_side = 1 / side](const Vector3& position) {
    // Positive, so that a cast rounds down. Off the round numbers, so that no face of a cube runs along an axis that
    // the scan is centred on.
    constexpr double kOffset = 1e9 + 0.37;
    const auto along = [&](int axis) {
      return static_cast<std::int64_t>(std::min(std::max(position[axis] * per_side + kOffset, 0.0), 2 * kOffset));
    };
    return Cube{along(0), along(1), along(2)};
  };
  // The spatial hash of Teschner et al. 2003.
  std::vector<std::uint8_t> seed_in(1U << 14U, 0);
  const auto slot = [&](const Cube& cube) -> std::uint8_t& {
    return seed_in[(cube[0] * 73'856'093 ^ cube[1] * 19'349'663 ^ cube[2] * 83'492'791) & (std::ssize(seed_in) - 1)];
  };
  std::vector<Cube> cubes;
  for (const Vector3& seed : seeds) {
    cubes.push_back(cube_of(seed));
    slot(cubes.back()) = static_cast<std::uint8_t>(cubes.size());
  }
  std::vector<std::vector<std::uint32_t>> patches(seeds.size());
  for (std::uint32_t ray = 0; ray < rays.size(); ++ray) {
    const Cube cube = cube_of(rays.position(rays.vector(ray)));
    if (const int seed = slot(cube); seed > 0 && cubes[seed - 1] == cube) patches[seed - 1].push_back(ray);
  }
  return patches;
}

void add_pairs(const ScanRays& rays, const std::vector<std::uint32_t>& patch, double same_ray,
               std::vector<RayPair>& pairs) {
  // The second neighbour lies more than 50 degrees off the line to the first.
  constexpr double kMostCosine = 0.64;
  Vector3 middle = Vector3::Zero();
  for (const std::uint32_t ray : patch) middle += rays.position(rays.vector(ray)) / static_cast<double>(patch.size());
  // Rays in the middle have their neighbours within the patch.
  std::vector<std::pair<double, std::uint32_t>> order;
  order.reserve(patch.size());
  for (const std::uint32_t ray : patch)
    order.emplace_back((rays.position(rays.vector(ray)) - middle).squaredNorm(), ray);
  std::ranges::sort(order);
  order.resize(std::min(order.size(), 4 * kPatchPoints));
  std::vector<Vector3> positions;
  positions.reserve(order.size());
  for (const auto& entry : order) positions.push_back(rays.position(rays.vector(entry.second)));

  for (std::size_t from = 0; from < std::min(kPairsFromPatch, order.size()); ++from) {
    Vector3 tangent = Vector3::Zero();
    for (const bool is_nearest : {true, false}) {
      double least = kInfinity;
      std::size_t to = from;
      for (std::size_t k = 0; k < positions.size(); ++k) {
        const Vector3 step = positions[k] - positions[from];
        const double squared = step.squaredNorm();
        if (squared < least && squared > square(same_ray) && square(step.dot(tangent) / kMostCosine) < squared) {
          least = squared;
          to = k;
        }
      }
      if (to == from) break;
      pairs.push_back({rays.vector(order[from].second), rays.vector(order[to].second), is_nearest});
      tangent = (positions[to] - positions[from]).normalized();
    }
  }
}

}  // namespace

std::vector<RayPair> sample_pairs(const ScanRays& rays) {
  // Rays nearer than this share of the mean spacing are one ray with several echoes.
  constexpr double kSameRay = 0.02;
  const std::vector<Vector3> seeds = spread_positions(rays, kPatches);
  const double spacing = mean_spacing(rays, seeds);
  std::vector<RayPair> pairs;
  if (!std::isnormal(spacing)) return pairs;
  for (const auto& patch : patches_round(rays, seeds, spacing * std::sqrt(kPatchPoints)))
    add_pairs(rays, patch, kSameRay * spacing, pairs);
  return pairs;
}

bool lie_behind_one_another(const ScanRays& rays, const std::vector<RayPair>& pairs) {
  // A neighbour lies on another layer if it is deeper by this share of the cloud's size and this many ray spacings.
  constexpr double kJumpOfSize = 0.1;
  constexpr double kJumpOfSpacing = 3;
  // Two views merged put half of the neighbours on another layer, and a volume most.
  constexpr double kMostJumps = 0.3;
  Vector3 middle = Vector3::Zero();
  for (const RayPair& pair : pairs) middle += pair.start / static_cast<double>(pairs.size());
  const double size = median_of(pairs, [&](const RayPair& pair) { return (pair.start - middle).norm(); }).value_or(0);
  const auto jumps = std::ranges::count_if(pairs, [&](const RayPair& pair) {
    const double jump = std::abs(rays.depth(pair.end) - rays.depth(pair.start));
    const double spacing = (rays.position(pair.end) - rays.position(pair.start)).norm() * rays.reach(pair.start);
    return pair.is_nearest && jump > kJumpOfSize * size && jump > kJumpOfSpacing * spacing;
  });
  return static_cast<double>(jumps) >=
         kMostJumps * static_cast<double>(std::ranges::count_if(pairs, &RayPair::is_nearest));
}

}  // namespace rangeseg
