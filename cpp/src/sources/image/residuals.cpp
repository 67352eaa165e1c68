#include "sources/image/residuals.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sources/image/residuals.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "sources/image/grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

struct Triple {
  V x, y, z;
};

HWY_INLINE Triple triple(const std::array<float, 3>& v) {
  return {hn::Set(Floats(), v[0]), hn::Set(Floats(), v[1]), hn::Set(Floats(), v[2])};
}
HWY_INLINE V dot(const Triple& a, const Triple& b) { return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z)); }
HWY_INLINE Triple plus(const Triple& a, V factor, const Triple& b) {
  return {hn::MulAdd(factor, b.x, a.x), hn::MulAdd(factor, b.y, a.y), hn::MulAdd(factor, b.z, a.z)};
}
HWY_INLINE Triple minus(const Triple& a, const Triple& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }

HWY_INLINE Triple times(const std::array<float, 6>& m, const Triple& v) {
  return {dot({all(m[0]), all(m[3]), all(m[4])}, v), dot({all(m[3]), all(m[1]), all(m[5])}, v),
          dot({all(m[4]), all(m[5]), all(m[2])}, v)};
}

/// One vector of a cell's pixels.
struct Pixels {
  HWY_INLINE Pixels(const Grid& grid, int cell, int at) : central(grid.central), w(load(grid.w[cell], at)) {
    const auto [x_tile, y_tile] = grid.ray_tiles(cell);
    ray = {load(grid.x[x_tile], at), load(grid.y[y_tile], at), grid.z_is_one ? all(1) : load(grid.z[cell], at)};
  }

  [[nodiscard]] HWY_INLINE Triple point() const {
    if (!central) return {ray.x, ray.y, w};
    const V range = all(1) / w;
    return {ray.x * range, ray.y * range, ray.z * range};
  }

  bool central;
  V w;
  Triple ray;
};

/// As foot_on(): the point less `residual` times `way` lies on the surface.
struct Hit {
  HWY_INLINE Hit(const Probe& probe, const Pixels& pixels) {
    const Triple point = pixels.point();
    way =
        pixels.central ? Triple{hn::Neg(point.x), hn::Neg(point.y), hn::Neg(point.z)} : Triple{all(0), all(0), all(1)};
    offset = minus(point, triple(probe.point));
    const Triple pulled = times(probe.form, offset);
    const Triple half = plus(triple(probe.normal), all(1), pulled);
    gradient = plus(half, all(1), pulled);
    value = dot(offset, half);
    const V slope = dot(gradient, way);
    const V bend = dot(way, times(probe.form, way));
    rate = hn::Sqrt(hn::Max(hn::NegMulAdd(all(4) * value, bend, slope * slope), all(0)));
    residual = (value + value) / (slope + rate);
  }

  Triple way;
  /// From the probe's point.
  Triple offset;
  Triple gradient;
  V value;
  V rate;
  V residual;
};

HWY_INLINE V residual(const Grid& grid, const Probe& probe, int cell, int at) {
  const Pixels pixels(grid, cell, at);
  if (probe.flat) return pixels.w - dot(pixels.ray, triple(probe.slopes));
  const V share = Hit(probe, pixels).residual;
  return pixels.central ? share * pixels.w : share;
}

HWY_INLINE void tally(const V (&residuals)[kVectors], CellResidual& member) {
  V first = all(0);
  V second = all(0);
  for (int k = 0; k < kVectors; ++k) {
    const V value = hn::IfThenElseZero(lanes_of(member.mask, k * kLanes), residuals[k]);
    first += value;
    second = hn::MulAdd(value, value, second);
  }
  const float total = sum(first);
  const float mean = total / static_cast<float>(hwy::PopCount(member.mask));
  member.mean = mean;
  member.scatter = sum(second) - total * mean;
}

HWY_INLINE void drop_spike(const V (&residuals)[kVectors], CellResidual& member) {
  V away[kVectors];
  V furthest = all(0);
  for (int k = 0; k < kVectors; ++k) {
    away[k] = hn::IfThenElseZero(lanes_of(member.mask, k * kLanes), hn::Abs(residuals[k] - all(member.mean)));
    furthest = hn::Max(furthest, away[k]);
  }
  furthest = hn::MaxOfLanes(Floats(), furthest);
  unsigned spikes = 0;
  for (int k = 0; k < kVectors; ++k) spikes |= bits_of(away[k] == furthest, k * kLanes);
  member.mask &= ~(spikes & -spikes);
  tally(residuals, member);
}

void measure_members(const Cells& cells, const Probe& shared_probe, std::span<CellResidual> members, float limit) {
  constexpr std::size_t kFewestWithSpike = 10;
  constexpr float kFar = 1e6F;           // Deviations: any residual that is not a number counts as this.
  constexpr float kLeftBySpike = 0.75F;  // Even one of three equal spikes is a third of the scatter.
  constexpr int kMostSpikes = 3;
  const Probe probe = shared_probe;
  const auto fill = [&](const CellResidual& member, V(&residuals)[kVectors]) HWY_ATTR {
    const V scale = all(1 / std::sqrt(cells.noise.variance_of(cells.grid, member)));
    for (int k = 0; k < kVectors; ++k) {
      const V value = residual(cells.grid, probe, member.cell, k * kLanes) * scale;
      residuals[k] = hn::IfThenElse(hn::Abs(value) < all(kFar), value, all(kFar));
    }
  };
  // With no branch on the results, the processor overlaps the cells.
  V residuals[kVectors];
  for (const CellResidual& member : members) hwy::Prefetch(&cells.grid.w[member.cell]);
  for (CellResidual& member : members) {
    fill(member, residuals);
    tally(residuals, member);
  }
  for (CellResidual& member : members) {
    // A smooth cell has no spike.
    if (!(member.scatter > limit) || !std::isnan(cells.grid.cells.w[member.cell])) continue;
    fill(member, residuals);
    for (int spike = 0; spike < kMostSpikes && member.scatter > limit && hwy::PopCount(member.mask) >= kFewestWithSpike;
         ++spike) {
      const float before = member.scatter;
      drop_spike(residuals, member);
      if (member.scatter > before * kLeftBySpike) break;
    }
  }
}

/// Weighted points on their way to add_power_sums.
struct Batch {
  static constexpr int kTiles = 32;

  HWY_INLINE void put(const Triple& point, Lanes kept, int at) {
    store(hn::IfThenElseZero(kept, point.x), x[size], at);
    store(hn::IfThenElseZero(kept, point.y), y[size], at);
    store(hn::IfThenElseZero(kept, point.z), z[size], at);
  }

  [[nodiscard]] PointColumns<float> columns(const std::array<Tile, kTiles>& weights) const {
    const auto floats = [](const std::array<Tile, kTiles>& tiles) { return reinterpret_cast<const float*>(&tiles); };
    return {floats(x), floats(y), floats(z), floats(weights), size * kCellPixels};
  }

  std::array<Tile, kTiles> x, y, z, weight, pull;
  std::size_t size = 0;
};

void add_member_points(const Cells& cells, std::span<const CellResidual> members, int stride, QuadricFitter& fitter) {
  const Eigen::Vector3f rounded = fitter.origin().cast<float>();
  const Triple origin = triple({rounded.x(), rounded.y(), rounded.z()});
  Batch batch;
  for (std::size_t k = 0; k < members.size(); k += stride) {
    const CellResidual& member = representative(members, k, stride);
    const V weight = all(static_cast<float>(std::min<std::size_t>(stride, members.size() - k)) /
                         cells.noise.variance_of(cells.grid, member));
    for (int at = 0; at < kCellPixels; at += kLanes) {
      const Pixels pixels(cells.grid, member.cell, at);
      const Lanes kept = lanes_of(member.mask, at);
      batch.put(minus(pixels.point(), origin), kept, at);
      store(hn::IfThenElseZero(kept, pixels.central ? weight * pixels.w * pixels.w : weight), batch.weight[batch.size],
            at);
    }
    if (++batch.size == Batch::kTiles || k + stride >= members.size()) {
      fitter.moments().add(batch.columns(batch.weight));
      batch.size = 0;
    }
  }
}

void add_member_feet(const Cells& cells, std::span<const CellResidual> members, int stride, Regression& regression) {
  // At 84 degrees a sideways error of a tenth of a pixel is already a whole pixel along the ray.
  constexpr float kGrazing = 0.1F;
  const Probe probe(regression.model, cells.grid);
  Batch batch;
  V squares = all(0);
  V distances = all(0);
  std::size_t count = 0;
  for (std::size_t k = 0; k < members.size(); k += stride) {
    const CellResidual& member = representative(members, k, stride);
    const V usual = all(1 / cells.noise.variance_of(cells.grid, member));
    for (int at = 0; at < kCellPixels; at += kLanes) {
      const V weight = cells.noise.precision.empty() ? usual : load(cells.noise.precision[member.cell], at);
      const Pixels pixels(cells.grid, member.cell, at);
      const Hit hit(probe, pixels);
      const V steepness = dot(hit.gradient, hit.gradient);
      const V steepest = probe.flat ? all(0) : all(kGrazing * kGrazing) * steepness * dot(hit.way, hit.way);
      const Lanes kept = hn::And(lanes_of(member.mask, at), hit.rate * hit.rate > steepest);
      const V shrink = pixels.central ? all(1) / (all(1) + hit.residual) : all(1);
      const V foot_w = pixels.central ? pixels.w * shrink : all(1);
      const V share = hn::IfThenElseZero(kept, hit.residual * shrink);
      const V sure = hn::IfThenElseZero(kept, weight * foot_w * foot_w);
      const V per_rate = hn::IfThenElseZero(kept, shrink / hit.rate);
      batch.put(plus(hit.offset, hn::Neg(hit.residual), hit.way), kept, at);
      store(sure * per_rate * per_rate, batch.weight[batch.size], at);
      store(sure * per_rate * share, batch.pull[batch.size], at);
      squares = hn::MulAdd(sure * share, share, squares);
      distances += hn::IfThenElseZero(kept, hit.value * hit.value / steepness);
      count += hn::CountTrue(Floats(), kept);
    }
    if (++batch.size == Batch::kTiles || k + stride >= members.size()) {
      regression.feet.add(batch.columns(batch.weight), probe.flat);
      add_power_sums(batch.columns(batch.pull), std::span(regression.pull.data(), kTerms));
      regression.chi_square += sum(squares);
      regression.distances += sum(distances);
      squares = distances = all(0);
      batch.size = 0;
    }
  }
  regression.count += static_cast<double>(count);
}

Mask side(const Grid& grid, const Probe& first, const Probe& second, const Divide& divide, int cell) {
  const Eigen::Vector3f normal = divide.normal.cast<float>();
  const auto level = static_cast<float>(divide.normal.dot(divide.point));
  Mask result = 0;
  for (int at = 0; at < kCellPixels; at += kLanes) {
    const V a = residual(grid, first, cell, at);
    const V b = residual(grid, second, cell, at);
    if (divide.rule != Divide::Rule::plane) {
      result |= bits_of(divide.rule == Divide::Rule::ridge ? a > b : a < b, at);
      continue;
    }
    Pixels between(grid, cell, at);
    between.w = hn::NegMulAdd(a + b, all(0.5F), between.w);
    result |= bits_of(dot(between.point(), triple({normal.x(), normal.y(), normal.z()})) > all(level), at);
  }
  return result;
}

void open(const Cells& cells, int cell, Contest& contest) {
  // A second difference has six times a pixel's variance; this is three of its deviations, squared.
  constexpr float kInLine = 54;
  const auto* w = reinterpret_cast<const float*>(&cells.grid.w[cell]);
  const std::ptrdiff_t row = static_cast<std::ptrdiff_t>(cells.grid.lattice().stride()) * kCellPixels;
  const V limit = all(kInLine * cells.variance[cell]);
  for (int at = 0; at < kCellPixels; at += kLanes) {
    // Pixels on an edge of the cell have their neighbour in the next tile.
    const auto beside = [&](std::ptrdiff_t inside, Mask edge, std::ptrdiff_t outside) HWY_ATTR {
      return hn::IfThenElse(lanes_of(edge, at), hn::LoadU(Floats(), w + at + outside),
                            hn::LoadU(Floats(), w + at + inside));
    };
    constexpr int kNext = kCellPixels - kCellSide + 1;
    constexpr int kLastRow = kCellPixels - kCellSide;
    const V twice = hn::Load(Floats(), w + at) * all(2);
    const V across = beside(-1, kLeftEdge, -kNext) + beside(1, kRightEdge, kNext) - twice;
    const V down =
        beside(-kCellSide, kTopEdge, kLastRow - row) + beside(kCellSide, kBottomEdge, row - kLastRow) - twice;
    const V both = hn::IfThenElseZero(across * across < limit, across) + hn::IfThenElseZero(down * down < limit, down);
    store(both * all(1.0F / 5), contest.smoothing, at);
    store(all(std::numeric_limits<float>::max()), contest.best, at);
  }
}

Bid offer(const Grid& grid, const Probe& probe, const Piece& piece, float offset, float tolerance, Contest& contest) {
  Bid result = {};
  for (int at = 0; at < kCellPixels; at += kLanes) {
    const V miss = residual(grid, probe, piece.cell, at) - all(offset);
    const V cost = hn::Abs(miss + load(contest.smoothing, at));
    const V best = load(contest.best, at);
    const Lanes fitting = hn::And(lanes_of(piece.mask, at), hn::Abs(miss) < all(tolerance));
    const Lanes won = hn::And(fitting, cost < best);
    store(hn::IfThenElse(won, cost, best), contest.best, at);
    result.fitting |= bits_of(fitting, at);
    result.won |= bits_of(won, at);
  }
  return result;
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {

HWY_EXPORT(measure_members);
HWY_EXPORT(add_member_points);
HWY_EXPORT(add_member_feet);
HWY_EXPORT(side);
HWY_EXPORT(open);
HWY_EXPORT(offer);

Probe::Probe(const Model& model, const Grid& grid) : flat(model.kind == Kind::plane) {
  const auto floats = [](const Vector3& v) {
    return std::array{static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
  };
  const Vector3 n = model.normal();
  const double height = n.dot(model.point);
  slopes = floats(grid.central ? Vector3(n / height) : Vector3(Vector3(-n.x(), -n.y(), height) / n.z()));
  point = floats(model.point);
  normal = floats(n);
  const Eigen::Matrix3f a = model.form.cast<float>();
  form = {a(0, 0), a(1, 1), a(2, 2), a(0, 1), a(0, 2), a(1, 2)};
}

void measure(const Cells& cells, const Probe& probe, std::span<CellResidual> members, float limit) {
  HWY_DYNAMIC_DISPATCH(measure_members)(cells, probe, members, limit);
}

void add_points(const Cells& cells, std::span<const CellResidual> members, int stride, QuadricFitter& fitter) {
  HWY_DYNAMIC_DISPATCH(add_member_points)(cells, members, stride, fitter);
}

void add_feet(const Cells& cells, std::span<const CellResidual> members, int stride, Regression& regression) {
  HWY_DYNAMIC_DISPATCH(add_member_feet)(cells, members, stride, regression);
}

Mask first_side(const Grid& grid, const Probe& first, const Probe& second, const Divide& divide, int cell) {
  return HWY_DYNAMIC_DISPATCH(side)(grid, first, second, divide, cell);
}

void open_contest(const Cells& cells, int cell, Contest& contest) { HWY_DYNAMIC_DISPATCH(open)(cells, cell, contest); }

Bid bid(const Grid& grid, const Probe& probe, const Piece& piece, float offset, float tolerance, Contest& contest) {
  return HWY_DYNAMIC_DISPATCH(offer)(grid, probe, piece, offset, tolerance, contest);
}

}  // namespace rangeseg
#endif
