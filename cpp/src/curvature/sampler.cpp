#include "rangeseg/sampler.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <stdexcept>

#include "base/linear.hpp"
#include "base/numbers.hpp"
#include "base/statistics.hpp"
#include "curvature/balls.hpp"
#include "curvature/grid.hpp"
#include "curvature/whole_quadric.hpp"

namespace rangeseg {
namespace {

using Point = Eigen::Vector3f;

constexpr float kFacetsPerRadius = 3;      // some thirty in a ball: plenty for six terms
constexpr float kSamplesPerRadius = 6;     // closer samples would only repeat each other
constexpr float kSamplesPerSide = 64;      // bounds the work, and the size of a model
constexpr double kSignaturesPerSide = 24;  // neighbours then differ by about 2%
constexpr double kFastestChange = 0.2;     // relative, from one signature to the next
constexpr double kLeastSmooth = 0.98;      // of the signatures
// Roughness is measured at radii, in pitches, that reach past the window of a stereo matcher.
constexpr float kFirstRoughRadius = 5.6F;
constexpr float kRoughRatio = std::numbers::sqrt2_v<float>;
constexpr int kRoughSteps = 4;
constexpr double kRoughGain =
    4.6;  // as the class's kNoiseGain, for the change from one radius to the next, rounded down
constexpr float kRoughSamplesPerSide = 20;
constexpr float kLeastRoughSide = 5;  // in radii
constexpr double kRoughFall = 0.85;   // of the spread from one radius to the next: 0.5 for noise, 1 or more for shapes
constexpr double kMostRoughness = 8;  // in pitches; more is shape
constexpr float kRoughBlock = 8;      // in pitches
constexpr double kAreaCube = 6;       // in pitches plus noises: wide enough for the noise to cancel
constexpr float kFarthest = 1e9F;     // in cubes, so that a stray point cannot overflow an index

std::vector<Facet> facets_of(const LinkedGrid& grid) {
  const auto at = [&](std::ptrdiff_t i) { return Point(grid.xyz[0][i], grid.xyz[1][i], grid.xyz[2][i]); };
  const auto tangent = [&](std::ptrdiff_t i, std::ptrdiff_t next, std::uint8_t bit) -> Point {
    const bool before = (grid.links[i - next] & bit) != 0, after = (grid.links[i] & bit) != 0;
    return (at(after ? i + next : i) - at(before ? i - next : i)) * (before && after ? 0.5F : 1.0F);
  };
  std::vector<Facet> facets;
  for (int row = 0; row < grid.rows; ++row) {
    for (std::ptrdiff_t i = grid.index(row, 0); i < grid.index(row, grid.columns); ++i) {
      if (std::isnan(grid.depth[i])) continue;
      Point area = tangent(i, 1, CurvatureSampler::kRight).cross(tangent(i, grid.stride, CurvatureSampler::kDown));
      const Point point = at(i), ray = Point(grid.axis.data()) + grid.per_range * point;
      const float facing = area.dot(ray);
      if (facing == 0) continue;
      if (facing > 0) area = -area;
      facets.push_back({{point[0], point[1], point[2]}, {area[0], area[1], area[2]}, 1});
    }
  }
  return facets;
}

/// Merges the pixels in each cube of a lattice.
std::vector<Facet> merged(std::span<const Facet> pixels, float side) {
  using Cube = std::array<std::int32_t, 3>;
  const auto cell = [per_side = 1 / side](float x) {
    // Unlike std::clamp, this order of arguments also bounds NaN.
    return static_cast<std::int32_t>(std::max(-kFarthest, std::min(kFarthest, x * per_side))) - static_cast<int>(x < 0);
  };
  // Open addressing. A slot holds a position in `cubes` and `facets`, plus one.
  std::vector<std::uint32_t> slots(std::bit_ceil(2 * pixels.size()));
  std::vector<Cube> cubes;
  std::vector<Facet> facets;
  for (const Facet& pixel : pixels) {
    const Cube cube = {cell(pixel.point[0]), cell(pixel.point[1]), cell(pixel.point[2])};
    std::size_t slot =
        (cube[0] * 0x9E3779B97F4A7C15U + cube[1] * 0xC2B2AE3D27D4EB4FU + cube[2] * 0x165667B19E3779F9U) >> 32U;
    while (slots[slot &= slots.size() - 1] != 0 && cubes[slots[slot] - 1] != cube) ++slot;
    if (slots[slot] == 0) {
      cubes.push_back(cube);
      facets.push_back({});
      slots[slot] = static_cast<std::uint32_t>(cubes.size());
    }
    Facet& sum = facets[slots[slot] - 1];
    for (int k = 0; k < 3; ++k) {
      sum.point[k] += pixel.point[k];
      sum.area[k] += pixel.area[k];
    }
    sum.pixels += 1;
  }
  for (Facet& facet : facets) {
    for (float& coordinate : facet.point) coordinate /= facet.pixels;
  }
  return facets;
}

/// The standard deviation of the change in mean curvature, times the smaller radius, from each ball to a wider one.
/// A smooth shape cancels, and the median ignores edges. NaN if few balls are filled.
double disagreement_of(std::span<const BallFit> narrow, std::span<const BallFit> wide) {
  constexpr std::size_t kFewest = 20;
  std::vector<float> changes;
  for (std::size_t i = 0; i < narrow.size(); ++i) {
    const float change = (narrow[i].k1 + narrow[i].k2 - (wide[i].k1 + wide[i].k2) / kRoughRatio) / 2;
    if (std::isfinite(change)) changes.push_back(std::abs(change));
  }
  if (changes.size() < kFewest) return kNaN;
  return quantile<float>(changes, 0.5) / kMedianSize;
}

}  // namespace

struct CurvatureSampler::Data {
  LinkedGrid grid;
  std::vector<Facet> pixels;
  /// In square units of the grid.
  double area = 0;

  [[nodiscard]] Sensor sensor() const { return Vector<4>(-grid.axis[0], -grid.axis[1], -grid.axis[2], grid.per_range); }
  [[nodiscard]] std::optional<WholeQuadric> quadric() const {
    return fit_whole_quadric(pixels, sensor(), grid.gauge.noise / grid.unit);
  }
};

CurvatureSampler::CurvatureSampler(const Image& image, std::span<const std::uint8_t> mask, int threads) {
  Data data = {LinkedGrid(image, mask, threads), {}};
  data.pixels = facets_of(data.grid);
  const auto side = static_cast<float>(kAreaCube * (1 + data.grid.gauge.noise / data.grid.unit));
  for (const Facet& facet : merged(data.pixels, side)) data.area += Point(facet.area.data()).norm();
  data_ = std::make_shared<const Data>(std::move(data));
}

std::array<double, 2> CurvatureSampler::pitch() const { return data_->grid.gauge.pitch; }
double CurvatureSampler::noise() const { return data_->grid.gauge.noise; }

double CurvatureSampler::roughness(int threads) const {
  const auto side = static_cast<float>(std::sqrt(data_->area));
  if (side == 0) return noise();
  const std::vector<Facet> centers = merged(data_->pixels, side / kRoughSamplesPerSide);
  const auto fits_at = [&](float radius) {
    std::vector<Facet> reordered = centers;  // alike at every radius
    std::vector<BallFit> fits(centers.size());
    fit_balls(reordered, merged(data_->pixels, radius / kFacetsPerRadius), radius, fits, threads);
    return fits;
  };
  float radius = kFirstRoughRadius;
  std::vector<BallFit> narrow = fits_at(radius);
  double roughness = 0, last_spread = 0;
  for (int step = 0; step < kRoughSteps && radius * kLeastRoughSide < side; ++step) {
    std::vector<BallFit> wide = fits_at(radius * kRoughRatio);
    const double spread = disagreement_of(narrow, wide), level = spread * square(radius) / kRoughGain;
    if (spread < kRoughFall * last_spread && level < kMostRoughness) roughness = std::max(roughness, level);
    last_spread = spread;
    narrow = std::move(wide);
    radius *= kRoughRatio;
  }
  return roughness * data_->grid.unit;
}

double CurvatureSampler::area() const { return data_->area * square(data_->grid.unit); }

std::vector<std::uint8_t> CurvatureSampler::links() const {
  const LinkedGrid& grid = data_->grid;
  std::vector<std::uint8_t> links;
  for (int row = 0; row < grid.rows; ++row) {
    links.insert(links.end(), &grid.links[grid.index(row, 0)], &grid.links[grid.index(row, grid.columns)]);
  }
  return links;
}

CurvatureSamples CurvatureSampler::sample(double radius, int threads) const {
  if (!std::isnormal(radius) || radius < 0) throw std::invalid_argument("radius must be a positive length.");
  const auto unit = static_cast<float>(data_->grid.unit), area = static_cast<float>(data_->area);
  const auto r = static_cast<float>(radius / data_->grid.unit);
  std::vector<Facet> centers =
      merged(data_->pixels, std::max(r / kSamplesPerRadius, std::sqrt(area) / kSamplesPerSide));
  std::vector<BallFit> fits(centers.size());
  fit_balls(centers, merged(data_->pixels, r / kFacetsPerRadius), r, fits, threads);

  CurvatureSamples samples;
  for (std::size_t i = 0; i < fits.size(); ++i) {
    const auto [x, y, z] = centers[i].point;
    if (!std::isfinite(fits[i].k1) || fits[i].area == 0) continue;
    samples.points.push_back({x * unit, y * unit, z * unit});
    samples.k1.push_back(fits[i].k1);
    samples.k2.push_back(fits[i].k2);
    samples.share.push_back(fits[i].area / area);
  }
  return samples;
}

std::optional<QuadricSignatures> CurvatureSampler::quadric(std::optional<double> roughness) const {
  const std::optional<WholeQuadric> fit =
      roughness ? fit_whole_quadric(merged(data_->pixels, kRoughBlock), data_->sensor(), *roughness / data_->grid.unit)
                : data_->quadric();
  if (!fit || !fit->explains) return std::nullopt;
  const auto side = static_cast<float>(std::sqrt(data_->area) / kSignaturesPerSide);
  QuadricSignatures signatures = signatures_of(fit->estimate, merged(data_->pixels, side), data_->grid.unit);
  // Two planes are a quadric too, but near their crease, or a cone's apex, the signature changes too fast to sample.
  const auto smooth = std::ranges::count_if(signatures.spread, [&](const std::array<double, 6>& s) {
    return std::hypot(s[3], s[4]) * side * data_->grid.unit < kFastestChange;
  });
  if (static_cast<double>(smooth) <= kLeastSmooth * static_cast<double>(signatures.spread.size())) return std::nullopt;
  return signatures;
}

std::vector<Vec3> CurvatureSampler::points_on_quadric() const {
  const LinkedGrid& grid = data_->grid;
  std::vector<Vec3> points(static_cast<std::size_t>(grid.rows) * grid.columns, {kNaN, kNaN, kNaN});
  const std::optional<WholeQuadric> fit = data_->quadric();
  if (!fit) return points;
  auto point = points.begin();
  for (int row = 0; row < grid.rows; ++row) {
    for (std::ptrdiff_t i = grid.index(row, 0); i < grid.index(row, grid.columns); ++i, ++point) {
      const auto foot = foot_on(fit->estimate.model, data_->sensor(), {grid.xyz[0][i], grid.xyz[1][i], grid.xyz[2][i]});
      if (foot) *point = to_array(to_vector(grid.gauge.center) + grid.unit * foot->point);
    }
  }
  return points;
}

}  // namespace rangeseg
