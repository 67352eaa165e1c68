#include "sources/image/kernels/contest.hpp"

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

Bid offer(const Grid& grid, const Probe& probe, const Piece& piece, const BidTerms& terms, Contest& contest) {
  Bid result = {};
  for (int at = 0; at < kCellPixels; at += kLanes) {
    const V miss = residual(grid, probe, piece.cell, at) - all(terms.offset);
    const V cost = hn::Abs(miss + load(contest.smoothing, at)) + all(terms.handicap);
    const V best = load(contest.best, at);
    const Lanes fitting = hn::And(lanes_of(piece.mask, at), hn::Abs(miss) < all(terms.tolerance));
    const Lanes won = hn::And(fitting, cost < best);
    store(hn::IfThenElse(won, cost, best), contest.best, at);
    result.fitting |= bits_of(fitting, at);
    result.won |= bits_of(won, at);
  }
  return result;
}

Mask side(const Grid& grid, const Probe& first, const Probe& second, const Junction& junction, int cell) {
  const Triple normal = triple(floats(junction.normal));
  const Triple point = triple(floats(junction.point));
  const std::array<float, 6> form = form_floats(junction.form);
  Mask result = 0;
  for (int at = 0; at < kCellPixels; at += kLanes) {
    // Halfway between the two surfaces, so that the noise does not choose the side.
    Pixels between(grid, cell, at);
    between.w = hn::NegMulAdd(residual(grid, first, cell, at) + residual(grid, second, cell, at), all(0.5F), between.w);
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

void open_contest(const Samples& samples, int cell, Contest& contest) {
  HWY_DYNAMIC_DISPATCH(open)(samples, cell, contest);
}

Bid bid(const Grid& grid, const Probe& probe, const Piece& piece, const BidTerms& terms, Contest& contest) {
  return HWY_DYNAMIC_DISPATCH(offer)(grid, probe, piece, terms, contest);
}

Mask first_side(const Grid& grid, const Probe& first, const Probe& second, const Junction& junction, int cell) {
  return HWY_DYNAMIC_DISPATCH(side)(grid, first, second, junction, cell);
}

}  // namespace rangeseg
#endif
