// Sums over the points of cells. Included once for each SIMD target, hence Highway's toggling guard.
#if defined(RANGESEG_BATCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RANGESEG_BATCH_INL
#undef RANGESEG_BATCH_INL
#else
#define RANGESEG_BATCH_INL
#endif

#include <algorithm>

#include "cells/triple-inl.hpp"
#include "fit/regression.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {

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

/// Adds a batch of feet to the regression of a torus, whose terms are as in Model::terms.
inline void add_bent_feet(const FloatModel& torus, const Batch& batch, Regression& regression) {
  constexpr int kSize = freedom(Kind::torus);
  const Triple u = triple(torus.ruling);
  const Triple v = triple(torus.across);
  const Triple n = triple(torus.normal);
  constexpr std::size_t kMostVectors = Batch::kTiles * kVectors;
  V terms[kMostVectors][kSize];
  const auto at_vector = [](const std::array<Tile, Batch::kTiles>& tiles, std::size_t k)
                             HWY_ATTR { return load(tiles[k / kVectors], static_cast<int>(k % kVectors) * kLanes); };
  for (std::size_t k = 0; k < batch.size * kVectors; ++k) {
    const Triple d = {at_vector(batch.x, k), at_vector(batch.y, k), at_vector(batch.z, k)};
    const Unbent x(torus, d);
    const Triple& g = x.gradient;
    const Triple turn = {g.y * d.z - g.z * d.y, g.z * d.x - g.x * d.z, g.x * d.y - g.y * d.x};
    const Triple by_bend = scaled(hn::Neg(x.h), plus(x.slope, x.inward, x.place));
    const V own[kSize] = {hn::Neg(dot(g, n)), dot(turn, v),    hn::Neg(dot(turn, u)), dot(x.place, x.place) * all(0.5F),
                          dot(turn, n),       dot(by_bend, v), dot(by_bend, n)};
    RANGESEG_UNROLL
    for (int i = 0; i < kSize; ++i) terms[k][i] = own[i];
  }
  // A row at a time, which the registers hold.
  RANGESEG_UNROLL
  for (int i = 0; i < kSize; ++i) {
    V pull = all(0);
    V row[kSize] = {pull, pull, pull, pull, pull, pull, pull};
    for (std::size_t k = 0; k < batch.size * kVectors; ++k) {
      const V weighted = at_vector(batch.weight, k) * terms[k][i];
      RANGESEG_UNROLL
      for (int j = 0; j <= i; ++j) row[j] = hn::MulAdd(weighted, terms[k][j], row[j]);
      pull = hn::MulAdd(at_vector(batch.pull, k), terms[k][i], pull);
    }
    RANGESEG_UNROLL
    for (int j = 0; j <= i; ++j) regression.products(j, i) = regression.products(i, j) += sum(row[j]);
    regression.pull[i] += sum(pull);
  }
}

/// Adds the feet, their weights and their pulls.
inline void add_feet_of(const Batch& batch, const FloatModel& model, Regression& regression) {
  if (model.bent) {
    add_bent_feet(model, batch, regression);
  } else {
    regression.feet.add(batch.columns(batch.weight), model.flat);
    add_power_sums(batch.columns(batch.pull), std::span(regression.pull.data(), kTerms));
  }
}

}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
