// Rounding and noise leave the same residual in a small patch as in a larger one. A wrong shape leaves more in the
// larger.

#include "sources/mesh/precision.hpp"
#include "base/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/statistics.hpp"
#include "sources/mesh/exact_fit.hpp"

namespace rangeseg::meshes {
namespace {

/// In vertices.
constexpr std::size_t kSmall = 16;
constexpr std::size_t kLarge = 40;

/// The triangles round a seed, up to any crease, until they have so many vertices.
Sample patch_at(const Topology& mesh, int seed, std::size_t size) {
  std::vector<int> triangles = {seed};
  std::vector<int> vertices(mesh.triangles[seed].begin(), mesh.triangles[seed].end());
  for (std::size_t k = 0; k < triangles.size() && k < 4 * size && vertices.size() < size; ++k) {
    const Vector3 normal = mesh.cross(triangles[k]).normalized();
    for (int side = 0; side < 3; ++side) {
      mesh.each_twin(3 * triangles[k] + side, [&](int twin) {
        if (std::ranges::count(triangles, twin / 3) > 0 || mesh.cross(twin / 3).normalized().dot(normal) < kSmooth)
          return;
        triangles.push_back(twin / 3);
        const int vertex = mesh.triangles[twin / 3][(twin + 2) % 3];
        if (std::ranges::count(vertices, vertex) == 0) vertices.push_back(vertex);
      });
    }
  }
  std::vector<Vector3> points(vertices.size());
  std::ranges::transform(vertices, points.begin(), [&](int vertex) { return mesh.points[vertex]; });
  return {mesh, triangles, std::move(points)};
}

/// Whether a triangle is part of a larger facet, as in a subdivided mesh, whose chords would pass for noise. A level of
/// rounded heights is no such facet.
bool is_subdivided(const Topology& mesh, int triangle, double rounding) {
  constexpr double kLevel = 1 - 1e-9;
  const Vector3 normal = mesh.cross(triangle).normalized();
  int coplanar = 0;
  for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
    mesh.each_twin(edge, [&](int twin) {
      const Vector3 out = mesh.along(twin / 3 * 3 + (twin + 1) % 3);
      coplanar += static_cast<int>(std::abs(normal.dot(out)) < kTolerance * rounding);
    });
  }
  return coplanar >= 2 && normal.cwiseAbs().maxCoeff() < kLevel;
}

struct Residual {
  Model model;
  double deviation = kInfinity;
};

/// Of the first kind that fits within `enough`, or else of the best.
Residual residual_of(const Sample& patch, double enough) {
  Residual least;
  for (const Kind kind : {Kind::plane, Kind::cylinder, Kind::cone, Kind::sphere, Kind::torus}) {
    const int fewest = kind == Kind::plane ? 4 : 2 * freedom(kind);
    if (std::ssize(patch.points()) < fewest || least.deviation <= enough) continue;
    const std::optional<ExactFit> fit = patch.fit(kind, enough);
    if (fit && fit->deviation < least.deviation) least = {fit->model(), fit->deviation};
  }
  return least;
}

/// The standard deviation of rounding to the fewest decimals, or significant digits, that hold every coordinate.
double decimal_rounding(const Topology& mesh) {
  constexpr std::size_t kEnough = 300;  // vertices
  constexpr double kCoarsest = 1e-3;    // of the mesh's size: coordinates in larger steps were designed so
  const double scale = mesh.placement.scale;
  std::vector<double> values;
  for (std::size_t k = 0; k < mesh.points.size(); k += 1 + mesh.points.size() / kEnough) {
    for (const double value : mesh.placement.apply(mesh.points[k])) values.push_back(std::abs(value));
  }
  const auto decade = [](double value) { return std::pow(10, std::floor(std::log10(value))); };
  const double top = decade(std::ranges::max(values));
  // The decimals may since have been stored as floats.
  const double slack = 2 * mesh.rounding * scale;
  const auto is_whole = [&](double value, double step) { return std::abs(std::remainder(value, step)) <= slack; };
  for (double step = decade(kCoarsest * scale); step > 4 * slack; step /= 10) {  // NOLINT(bugprone-float-loop-counter)
    const auto fits_decimals = [&](double value) { return is_whole(value, step); };
    const auto fits_digits = [&](double value) { return value == 0 || is_whole(value, step * decade(value) / top); };
    if (std::ranges::all_of(values, fits_decimals) || std::ranges::all_of(values, fits_digits))
      return step / scale / std::sqrt(12);
  }
  return 0;
}

std::optional<double> measured_precision(const Topology& mesh) {
  constexpr int kSeeds = 96;
  // From the small patch to the large, a residual of the third order grows fourfold.
  constexpr double kMostGrowth = 1.5;
  constexpr double kMere = 2;  // times the rounding
  // So many curved patches that are exact settle it.
  constexpr int kProof = 16;
  // A smaller mesh costs little to try, and may be all creases.
  constexpr int kFewTriangles = 20'000;

  if (mesh.size() == 0) return 0;
  const double decimals = decimal_rounding(mesh);
  std::vector<double> areas(mesh.size());  // cumulative
  for (int t = 0; t < mesh.size(); ++t) areas[t] = (t > 0 ? areas[t - 1] : 0) + mesh.cross(t).norm();
  std::vector<double> steady;
  int exact = 0;
  int exact_and_curved = 0;
  int noisy = 0;
  int growing = 0;
  const int seeds = std::min(kSeeds, mesh.size());
  for (int k = 0; k < seeds && exact_and_curved < kProof + 4 * std::ssize(steady); ++k) {
    // The golden ratio spreads any first few of the seeds over the whole mesh. Every other one goes by area.
    const double share = std::fmod(k * std::numbers::phi, 1);
    const int seed = static_cast<int>(
        k % 2 == 0 ? share * mesh.size()
                   : static_cast<double>(std::ranges::lower_bound(areas, share * areas.back()) - areas.begin()));
    const double spacing = std::sqrt(mesh.cross(seed).norm());
    if (!(spacing > 0)) continue;
    const Residual large = residual_of(patch_at(mesh, seed, kLarge), kMere * std::max(mesh.rounding, decimals));
    if (large.deviation <= kMere * mesh.rounding) {
      ++exact;
      // A plane along the coordinate axes is exact however it is rounded.
      if (large.model.kind != Kind::plane) ++exact_and_curved;
      continue;
    }
    if (large.deviation <= kMere * decimals) {
      steady.push_back(decimals);
      continue;
    }
    const Sample inner = patch_at(mesh, seed, kSmall);
    Residual small = residual_of(inner, kMere * mesh.rounding);
    // Few vertices give a poor start.
    if (const auto fit = polished(large.model, inner.points(), mesh.rounding))
      small.deviation = std::min(small.deviation, fit->deviation);
    if (small.deviation <= kMere * mesh.rounding || is_subdivided(mesh, seed, mesh.rounding)) {
      ++exact;
    } else if (large.deviation < kMostGrowth * small.deviation) {
      if (large.deviation > kLeastScanNoise * spacing) {
        ++noisy;
      } else {
        steady.push_back(large.deviation);
      }
    } else {
      ++growing;
    }
  }
  const auto rounded = static_cast<int>(steady.size());
  if (noisy > exact + rounded && (mesh.size() > kFewTriangles || 4 * noisy > seeds)) return std::nullopt;
  if (exact + rounded == 0 && mesh.size() > kFewTriangles) return std::nullopt;
  // A few patches of a free form are steady by chance.
  if (4 * rounded <= std::max(exact_and_curved, growing)) return kMere * mesh.rounding;
  // Rounding to so many significant digits is ten times as coarse in one part of a mesh as in another.
  return std::min(quantile<double>(steady, 0.9), 10 * quantile<double>(steady, 0.5));
}

}  // namespace

std::optional<double> precision_of(const Topology& mesh, std::span<const float> noise) {
  const std::optional<double> measured = measured_precision(mesh);
  return measured && noise.size() == 1 && noise[0] > 0 ? noise[0] / mesh.placement.scale : measured;
}

}  // namespace rangeseg::meshes
