#include "curvature/balls.hpp"

#include <algorithm>
#include <cstddef>
#include <numbers>
#include <vector>

#include "base/threads.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "curvature/balls.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "curvature/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

constexpr float kLeastFill = 0.4F;      // of the weight of a whole disc
constexpr float kMostOffCenter = 0.2F;  // of the weights' centroid, in radii
constexpr int kTerms = 6;

using Terms = std::array<V, kTerms>;
using Near = std::vector<const Facet*>;

HWY_INLINE V3 spread(const std::array<float, 3>& v) { return {all(v[0]), all(v[1]), all(v[2])}; }

HWY_INLINE V3 gather(std::span<const Facet> facets, std::array<float, 3> Facet::* field) {
  std::array<std::array<float, LinkedGrid::kLanes>, 3> lanes = {};
  for (std::size_t i = 0; i < hn::Lanes(D()); ++i) {
    for (int k = 0; k < 3; ++k) lanes[k][i] = (facets[std::min(i, facets.size() - 1)].*field)[k];
  }
  return {hn::LoadU(D(), lanes[0].data()), hn::LoadU(D(), lanes[1].data()), hn::LoadU(D(), lanes[2].data())};
}

/// One ball in each lane.
struct Balls {
  V3 center;
  V per_radius;
  /// The third is the normal.
  std::array<V3, 3> axes;

  [[nodiscard]] HWY_INLINE V3 offset(const Facet& facet) const {
    return scaled(minus(spread(facet.point), center), per_radius);
  }
  [[nodiscard]] HWY_INLINE V falloff(const Facet& facet) const {
    const V3 d = offset(facet);
    return hn::ZeroIfNegative(all(1) - dot(d, d));
  }
  [[nodiscard]] HWY_INLINE V weight(const Facet& facet) const {
    return falloff(facet) * hn::ZeroIfNegative(dot(spread(facet.area), axes[2]));
  }
  [[nodiscard]] HWY_INLINE Terms terms(const Facet& facet) const {
    const V x = dot(offset(facet), axes[0]), y = dot(offset(facet), axes[1]);
    return {all(1), x, y, x * x, x * y, y * y};
  }
};

/// Sets the balls' axes, and returns the facets that lie in any of them.
HWY_INLINE Near orient(Balls& balls, const Near& candidates) {
  Near near;
  near.reserve(candidates.size());
  V3 n = zeros();
  for (const Facet* facet : candidates) {
    const V falloff = balls.falloff(*facet);
    n = mul_add(spread(facet->area), falloff, n);
    if (!hn::AllFalse(D(), falloff > zero())) near.push_back(facet);
  }
  n = scaled(n, all(1) / hn::Sqrt(dot(n, n)));
  const V x_is_small = hn::IfThenElseZero(hn::Abs(n[0]) < all(0.5F), all(1));
  V3 tangent = cross(n, {x_is_small, all(1) - x_is_small, zero()});
  tangent = scaled(tangent, all(1) / hn::Sqrt(dot(tangent, tangent)));
  balls.axes = {tangent, cross(n, tangent), n};
  return near;
}

/// Solves A x = b for a symmetric A, of which it reads the upper triangle.
HWY_INLINE Terms solve(std::array<Terms, kTerms> a, Terms b) {
  for (int i = 0; i < kTerms; ++i) {
    for (int j = i + 1; j < kTerms; ++j) {
      const V factor = a[i][j] / a[i][i];
      for (int k = j; k < kTerms; ++k) a[j][k] = hn::NegMulAdd(factor, a[i][k], a[j][k]);
      b[j] = hn::NegMulAdd(factor, b[i], b[j]);
    }
  }
  for (int i = kTerms - 1; i >= 0; --i) {
    for (int j = i + 1; j < kTerms; ++j) b[i] = hn::NegMulAdd(a[i][j], b[j], b[i]);
    b[i] = b[i] / a[i][i];
  }
  return b;
}

/// Fits as many centres as a vector has lanes, or fewer.
HWY_INLINE void fit_lanes(std::span<const Facet> centers, const Near& candidates, float radius, BallFit* fits) {
  Balls balls = {gather(centers, &Facet::point), all(1 / radius), {}};
  const Near near = orient(balls, candidates);
  Terms heights;
  heights.fill(zero());
  std::array<Terms, kTerms> matrix;
  matrix.fill(heights);
  for (const Facet* facet : near) {
    const Terms terms = balls.terms(*facet);
    const V weight = balls.weight(*facet), height = dot(balls.offset(*facet), balls.axes[2]);
    HWY_UNROLL(6)
    for (int i = 0; i < kTerms; ++i) {
      const V weighted = weight * terms[i];
      heights[i] = hn::MulAdd(weighted, height, heights[i]);
      for (int j = i; j < kTerms; ++j) matrix[i][j] = hn::MulAdd(weighted, terms[j], matrix[i][j]);
    }
  }
  const V total = matrix[0][0], off_center = hn::Sqrt(matrix[0][1] * matrix[0][1] + matrix[0][2] * matrix[0][2]);
  const M filled = hn::And(total > all(kLeastFill * std::numbers::pi_v<float> / 2 * radius * radius),
                           off_center < all(kMostOffCenter) * total);
  const Terms c = solve(matrix, heights);
  const V mean = or_nan(filled, hn::Neg(c[3] + c[5])), half = hn::Sqrt((c[3] - c[5]) * (c[3] - c[5]) + c[4] * c[4]);
  const V area = hn::ZeroIfNegative(dot(gather(centers, &Facet::area), balls.axes[2]));
  std::array<float, 3 * std::size_t{LinkedGrid::kLanes}> out = {};
  hn::StoreInterleaved3(mean + half, mean - half, area, D(), out.data());
  for (std::size_t i = 0; i < centers.size(); ++i) fits[i] = {out[3 * i], out[3 * i + 1], out[3 * i + 2]};
}

void fit_group(std::span<const Facet> centers, const Near& candidates, float radius, BallFit* fits) {
  for (std::size_t i = 0; i < centers.size(); i += hn::Lanes(D())) {
    fit_lanes(centers.subspan(i, std::min(hn::Lanes(D()), centers.size() - i)), candidates, radius, fits + i);
  }
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {
namespace {

HWY_EXPORT(fit_group);

/// Centres that lie close together, and the facets that their balls may hold.
struct Group {
  std::span<Facet> centers;
  std::vector<const Facet*> near;
};

/// Halves the centres along their widest axis until each group fits in a vector.
void split(std::span<Facet> centers, std::vector<const Facet*> near, float radius, std::vector<Group>& groups) {
  std::array<float, 3> low = centers[0].point, high = low;
  for (const Facet& center : centers) {
    for (int k = 0; k < 3; ++k) {
      low[k] = std::min(low[k], center.point[k]);
      high[k] = std::max(high[k], center.point[k]);
    }
  }
  std::erase_if(near, [&](const Facet* facet) {
    const auto beyond = [&](int k) { return std::max(low[k] - facet->point[k], facet->point[k] - high[k]); };
    return std::max({beyond(0), beyond(1), beyond(2)}) > radius;
  });
  if (centers.size() <= LinkedGrid::kLanes) {
    groups.push_back({centers, {near.begin(), near.end()}});
    return;
  }
  const std::array sides = {high[0] - low[0], high[1] - low[1], high[2] - low[2]};
  const auto axis = std::ranges::max_element(sides) - sides.begin();
  const std::size_t half = (centers.size() / LinkedGrid::kLanes + 1) / 2 * LinkedGrid::kLanes;
  std::ranges::nth_element(centers, centers.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [axis](const Facet& center) { return center.point[axis]; });
  split(centers.first(half), near, radius, groups);
  split(centers.subspan(half), std::move(near), radius, groups);
}

}  // namespace

void fit_balls(std::span<Facet> centers, std::span<const Facet> facets, float radius, std::span<BallFit> fits,
               int threads) {
  if (centers.empty()) return;
  std::vector<const Facet*> all(facets.size());
  std::ranges::transform(facets, all.begin(), [](const Facet& facet) { return &facet; });
  std::vector<Group> groups;
  split(centers, std::move(all), radius, groups);
  parallel_for(threads, static_cast<int>(groups.size()), [&](int k) {
    const Group& group = groups[k];
    HWY_DYNAMIC_DISPATCH(fit_group)(group.centers, group.near, radius, &fits[group.centers.data() - centers.data()]);
  });
}

}  // namespace rangeseg
#endif
