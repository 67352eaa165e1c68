#include "regrid/chart_search.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <random>

#include "base/statistics.hpp"
#include "regrid/beam_origin.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg {
namespace {

constexpr int kProposals = 40;
/// Angles below this are all rounding.
constexpr double kExactAngle = 1e-3;
/// What a fitted axis must gain over a coordinate axis.
constexpr double kFittingGain = 0.03;

using Vectors = Eigen::Matrix<double, Eigen::Dynamic, 3>;
/// For each pair, the sine of the angle by which it misses a line.
using Misses = Eigen::ArrayXd;

double vote_of(const Misses& misses) {
  // One logarithm serves for a product of so many, which cannot underflow.
  constexpr Eigen::Index kAtATime = 64;
  double sum = 0;
  for (Eigen::Index k = 0; k < misses.size(); k += kAtATime)
    sum -= std::log((misses.segment(k, std::min(kAtATime, misses.size() - k)) + kExactAngle).prod());
  return sum / static_cast<double>(misses.size());
}

/// Cauchy's, on the scale of the best pairs: half of them run along the lattice's other direction.
Eigen::ArrayXd weights_of(const Misses& misses) {
  std::vector<double> sorted(misses.begin(), misses.end());
  const double scale = 4 * quantile<double>(sorted, 0.2) + 1e-12;
  return (1 + (misses / scale).square()).square().inverse();
}

Eigen::ArrayXd along(const Vectors& vectors, const Vector3& axis) { return vectors.lazyProduct(axis); }

/// The pole most nearly perpendicular to those of the vectors that already nearly are.
Vector3 refined(Vector3 pole, const Vectors& across) {
  constexpr int kRounds = 5;
  for (int round = 0; round < kRounds; ++round) {
    const Vectors weighted = across.array().colwise() * weights_of(along(across, pole).abs());
    pole = principal_axes(weighted.transpose().lazyProduct(across)).second.col(0);
  }
  return pole;
}

/// The one of kProposals vectors that gets the highest vote.
template <class Propose, class Miss>
Vector3 elected(const Propose& propose, const Miss& misses) {
  Vector3 best = Vector3::UnitX();
  double best_vote = -1;
  for (int k = 0; k < kProposals; ++k) {
    const Vector3 proposal = propose().normalized();
    if (const double vote = proposal.isZero() ? -1 : vote_of(misses(proposal)); vote > best_vote) {
      best = proposal;
      best_vote = vote;
    }
  }
  return best;
}

/// Each pair as an arc on the sphere of rays: its middle, its tangent, and the normal of its great circle.
class Arcs {
 public:
  explicit Arcs(const std::vector<RayPair>& pairs)
      : middles_(pairs.size(), 3), tangents_(pairs.size(), 3), normals_(pairs.size(), 3) {
    for (Eigen::Index k = 0; k < middles_.rows(); ++k) {
      const Vector3 start = pairs[k].start.normalized();
      const Vector3 end = pairs[k].end.normalized();
      const Vector3 middle = (start + end).normalized();
      const Vector3 tangent = (end - start).normalized();
      middles_.row(k) = middle;
      tangents_.row(k) = tangent;
      normals_.row(k) = middle.cross(tangent);
    }
  }

  [[nodiscard]] VotedChart scanner() {
    const auto misses = [&](const Vector3& pole) -> Misses {
      return along(tangents_, pole).abs().min(along(normals_, pole).abs()) * per_sine(pole);
    };
    const Vector3 of_rings = elected([&] { return across_two(tangents_); }, misses);
    const Vector3 of_columns = elected([&] { return across_two(normals_); }, misses);
    const Vector3 rough = vote_of(misses(of_rings)) >= vote_of(misses(of_columns)) ? of_rings : of_columns;
    const Vectors across =
        (along(tangents_, rough).abs() < along(normals_, rough).abs()).replicate<1, 3>().select(tangents_, normals_);
    VotedChart best = {{}, -1};
    const auto consider = [&](const Vector3& pole, double gain) {
      if (const double vote = vote_of(misses(pole)) - gain; vote > best.vote) best = {scanner_chart(pole), vote};
    };
    for (const int axis : {2, 1, 0}) consider(Vector3::Unit(axis), 0);
    consider(rough, kFittingGain);
    consider(refined(rough, across), kFittingGain);
    return best;
  }

  [[nodiscard]] VotedChart camera() {
    const auto misses = [&](const Vector3& pole) -> Misses { return along(normals_, pole).abs() * per_sine(pole); };
    const Vector3 first = refined(elected([&] { return across_two(normals_); }, misses), normals_);
    const Misses first_misses = misses(first);
    // The half of the pairs that miss the first axis most run toward the second.
    std::vector<double> sorted(first_misses.begin(), first_misses.end());
    const auto median = quantile<double>(sorted, 0.5);
    Vectors others((first_misses >= median).count(), 3);
    for (Eigen::Index k = 0, kept = 0; k < normals_.rows(); ++k) {
      if (first_misses[k] >= median) others.row(kept++) = normals_.row(k);
    }
    const Vector3 second = elected([&] { return any(others).cross(first); },
                                   [&](const Vector3& pole) -> Misses { return misses(pole).min(first_misses); });
    VotedChart best = {{}, -1};
    const auto consider = [&](const Vector3& right, const Vector3& roughly_down, double gain) {
      const Vector3 down = (roughly_down - roughly_down.dot(right) * right).normalized();
      const Vector3 forward = right.cross(down) * std::copysign(1, along(middles_, right.cross(down)).sum());
      const double vote = vote_of(misses(right).min(misses(down))) - gain;
      if (!(vote > best.vote && along(middles_, forward).minCoeff() > kLeastForward)) return;
      best = {{RayChart::Type::pinhole, {}}, vote};
      best.chart.axes << right.transpose(), down.transpose(), forward.transpose();
    };
    // The usual frames of a camera and of a robot.
    const Vector3 x = Vector3::UnitX(), y = Vector3::UnitY(), z = Vector3::UnitZ();
    consider(x, y, 0);
    consider(-y, -z, 0);
    consider(x, -z, 0);
    consider(first, refined(second, others), kFittingGain);
    return best;
  }

 private:
  /// Near a pole, every arc is nearly across it.
  [[nodiscard]] Eigen::ArrayXd per_sine(const Vector3& pole) const {
    return (1 - along(middles_, pole).square()).max(1e-12).sqrt().inverse();
  }
  Vector3 any(const Vectors& vectors) { return vectors.row(static_cast<Eigen::Index>(random_() % vectors.rows())); }
  Vector3 across_two(const Vectors& vectors) {
    const Vector3 first = any(vectors);
    return first.cross(any(vectors));
  }

  Vectors middles_, tangents_, normals_;
  std::minstd_rand random_{1};  // NOLINT(bugprone-random-generator-seed): the same points give the same grid.
};

VotedChart parallel_chart(const ScanRays& rays, const std::vector<RayPair>& pairs, const Vector3& direction) {
  Vectors tangents(pairs.size(), 3);
  for (Eigen::Index k = 0; k < tangents.rows(); ++k)
    tangents.row(k) = (rays.position(pairs[k].end) - rays.position(pairs[k].start)).normalized();
  const auto misses = [&](const Vector3& right) -> Misses {
    return along(tangents, right).abs().min(along(tangents, right.cross(direction)).abs());
  };
  Eigen::Index next = 0;
  const Vector3 rough =
      elected([&]() -> Vector3 { return tangents.row(next++ * tangents.rows() / kProposals); }, misses);
  // Four times a tangent's angle is the same along both axes, either way.
  const Vector3 down = rough.cross(direction);
  const Eigen::ArrayXd weights = weights_of(misses(rough));
  std::complex<double> turns = 0;
  for (Eigen::Index k = 0; k < tangents.rows(); ++k)
    turns += weights[k] * square(square(std::complex(rough.dot(tangents.row(k)), down.dot(tangents.row(k)))));
  const Vector3 fitted = std::cos(std::arg(turns) / 4) * rough + std::sin(std::arg(turns) / 4) * down;

  const Vector3 usual = nearest_to_x_across(direction);
  const Vector3 right = vote_of(misses(fitted)) - kFittingGain > vote_of(misses(usual)) ? fitted : usual;
  VotedChart result = {{RayChart::Type::parallel, {}}, vote_of(misses(right))};
  result.chart.axes << right.transpose(), right.cross(direction).transpose(), direction.transpose();
  return result;
}

}  // namespace

VotedChart find_chart(const ScanRays& rays, const std::vector<RayPair>& pairs) {
  if (rays.direction) return parallel_chart(rays, pairs, *rays.direction);
  Arcs arcs(pairs);
  const VotedChart scanner = arcs.scanner();
  const VotedChart camera = arcs.camera();
  return camera.vote >= scanner.vote ? camera : VotedChart{with_beam_origin(scanner.chart, pairs), scanner.vote};
}

}  // namespace rangeseg
