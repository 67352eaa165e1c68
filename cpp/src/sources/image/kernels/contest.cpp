#include "sources/image/kernels/contest.hpp"

#include <algorithm>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sources/image/kernels/contest.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "sources/image/kernels/hit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

void open(const Samples& samples, int cell, Contest& contest) {
  const auto* w = reinterpret_cast<const float*>(&samples.grid.w[cell]);
  const std::ptrdiff_t row = static_cast<std::ptrdiff_t>(samples.grid.lattice().stride()) * kCellPixels;
  const V limit = all(kInLine * samples.noise.variance[cell]);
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

void offer(const Grid& grid, const Probe& probe, std::span<Bid> bids, std::span<Contest> contests) {
  with_residuals(grid, probe, bids, [&](std::span<Bid> some, Residuals* residuals) HWY_ATTR {
    for (std::size_t k = 0; k < some.size(); ++k) {
      const Bid bid = some[k];
      Contest& contest = contests[bid.contest];
      Mask all_fitting = 0;
      Mask all_won = 0;
      for (int at = 0; at < kCellPixels; at += kLanes) {
        // A pixel with no return is NaN, and so fits nothing.
        const V miss = residuals[k][at / kLanes] - all(bid.offset);
        const V cost = hn::Abs(miss + load(contest.smoothing, at)) + all(bid.handicap);
        const V best = load(contest.best, at);
        const Lanes fitting = hn::Abs(miss) < all(bid.tolerance);
        const Lanes won = hn::And(fitting, cost < best);
        store(hn::IfThenElse(won, cost, best), contest.best, at);
        all_fitting |= bits_of(fitting, at);
        all_won |= bits_of(won, at);
      }
      some[k].fitting = all_fitting;
      some[k].won = all_won;
    }
  });
}

Mask side(const Grid& grid, const Probe& first, const Probe& second, const Junction& junction, int cell) {
  const Triple normal = triple(floats(junction.normal));
  const Triple point = triple(floats(junction.point));
  const std::array<float, 6> form = form_floats(junction.form);
  Residuals both[2];
  const Piece piece = {cell, kWholeCell};
  for (const int k : {0, 1}) {
    with_residuals(grid, k == 0 ? first : second, std::span(&piece, 1),
                   [&](auto /*some*/, Residuals* residuals) HWY_ATTR { std::ranges::copy(residuals[0], both[k]); });
  }
  Mask result = 0;
  for (int at = 0; at < kCellPixels; at += kLanes) {
    // Halfway between the two surfaces, so that the noise does not choose the side.
    Pixels between(grid, cell, at);
    between.w = hn::NegMulAdd(both[0][at / kLanes] + both[1][at / kLanes], all(0.5F), between.w);
    const Triple d = minus(between.point(), point);
    result |= bits_of(dot(d, plus(normal, all(1), times(form, d))) > all(0), at);
  }
  return result;
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {

HWY_EXPORT(open);
HWY_EXPORT(offer);
HWY_EXPORT(side);

Contest::Contest(const Samples& samples, int cell) { HWY_DYNAMIC_DISPATCH(open)(samples, cell, *this); }

void place_bids(const Grid& grid, const Probe& probe, std::span<Bid> bids, std::span<Contest> contests) {
  HWY_DYNAMIC_DISPATCH(offer)(grid, probe, bids, contests);
}

Mask first_side(const Grid& grid, const Probe& first, const Probe& second, const Junction& junction, int cell) {
  return HWY_DYNAMIC_DISPATCH(side)(grid, first, second, junction, cell);
}

}  // namespace rangeseg
#endif
