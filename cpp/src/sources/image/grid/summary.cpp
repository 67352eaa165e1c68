#include "sources/image/grid/summary.hpp"

#include <algorithm>

#include "base/pages.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sources/image/grid/summary.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rangeseg::HWY_NAMESPACE {
namespace {

// Each lane holds another block, so no sum runs across lanes.
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kCellPixels>;
using V = hn::Vec<Floats>;
using Block = V[kCellPixels];

constexpr float kQuadraticTerms = 6;

/// For a roughness. An image with every other row missing has this many.
constexpr float kFewestSamples = 8;

/// The coefficient of the pattern with these degrees.
HWY_INLINE V pattern(const V (&row_patterns)[kCellSide][kCellSide], int across, int down) {
  V sum = row_patterns[0][across] * hn::Set(Floats(), kPolynomials[down][0]);
  for (int row = 1; row < kCellSide; ++row)
    sum = hn::MulAdd(row_patterns[row][across], hn::Set(Floats(), kPolynomials[down][row]), sum);
  return sum;
}

HWY_INLINE void load_blocks(const Band::Rows& rows, std::size_t first, Block& block) {
  for (int row = 0; row < kCellSide; ++row) {
    V* to = &block[row * kCellSide];
    hn::LoadInterleaved4(Floats(), rows[row] + first * kCellSide, to[0], to[1], to[2], to[3]);
  }
}

/// `present` is 1 or 0 for each sample.
HWY_INLINE V mean(const Block& block, const Block& present, V share) {
  V sum = hn::Zero(Floats());
  for (int k = 0; k < kCellPixels; ++k) sum = hn::MulAdd(block[k], present[k], sum);
  return sum * share;
}

HWY_INLINE void center(Block& block, const Block& present, V middle) {
  for (int k = 0; k < kCellPixels; ++k) block[k] = (block[k] - middle) * present[k];
}

HWY_INLINE V sum_of_products(const Block& a, const Block& b) {
  V sums[2] = {a[0] * b[0], a[1] * b[1]};
  for (int k = 2; k < kCellPixels; ++k) sums[k % 2] = hn::MulAdd(a[k], b[k], sums[k % 2]);
  return sums[0] + sums[1];
}

/// Turns rays that point anywhere into those of a pinhole camera that looks along their mean (mx, my, mz).
HWY_INLINE void straighten(Block& x, Block& y, const Block& z, Block& w, V mx, V my, V mz) {
  const V one = hn::Set(Floats(), 1);
  const V scale = one / hn::Sqrt(mx * mx + my * my + mz * mz);
  const V nx = mx * scale, ny = my * scale, nz = mz * scale;
  // The reflection that takes the mean ray to the z axis.
  const V sign = hn::CopySign(one, nz);
  const V lean = one / (sign + nz);
  for (int k = 0; k < kCellPixels; ++k) {
    const V along = x[k] * nx + y[k] * ny + z[k] * nz;
    const V inverse = hn::IfThenElseZero(along > hn::Zero(Floats()), one / along);
    const V shift = (sign * along + z[k]) * lean;
    x[k] = (x[k] - nx * shift) * inverse;
    y[k] = (y[k] - ny * shift) * inverse;
    w[k] = w[k] * inverse;
  }
}

void summarize_band(const Band& band, Summary& out, int row) {
  const Floats d;
  const V one = hn::Set(d, 1);
  const auto columns = static_cast<std::size_t>(out.lattice.columns);
  for (std::size_t first = 0; first < columns; first += hn::Lanes(d)) {
    const std::size_t at = out.lattice.at(row, 0) + first;
    const std::size_t left = columns - first;
    Block x, y, w, present;
    load_blocks(band.x, first, x);
    load_blocks(band.y, first, y);
    load_blocks(band.w, first, w);
    V samples = hn::Zero(d);
    for (int k = 0; k < kCellPixels; ++k) {
      const auto valid = w[k] == w[k];
      present[k] = hn::IfThenElseZero(valid, one);
      w[k] = hn::IfThenElseZero(valid, w[k]);
      samples += present[k];
    }
    const V share = one / hn::Max(samples, one);
    V mx = mean(x, present, share), my = mean(y, present, share), mw = mean(w, present, share);
    const V nothing = hn::NaN(d);
    hn::StoreN(mx, d, &out.x[at], left);
    hn::StoreN(my, d, &out.y[at], left);
    hn::StoreN(hn::IfThenElse(samples < one, nothing, mw), d, &out.w[at], left);
    if (band.z[0] != nullptr) {
      Block z;
      load_blocks(band.z, first, z);
      const V mz = mean(z, present, share);
      hn::StoreN(mz, d, &out.z[at], left);
      straighten(x, y, z, w, mx, my, mz);
      mx = mean(x, present, share), my = mean(y, present, share), mw = mean(w, present, share);
    }
    center(x, present, mx);
    center(y, present, my);
    center(w, present, mw);

    const V xx = sum_of_products(x, x), xy = sum_of_products(x, y), yy = sum_of_products(y, y),
            xw = sum_of_products(x, w), yw = sum_of_products(y, w);
    const V inverse = one / (xx * yy - xy * xy);
    const V gx = (xw * yy - yw * xy) * inverse;
    const V gy = (yw * xx - xw * xy) * inverse;
    for (int k = 0; k < kCellPixels; ++k) w[k] = hn::NegMulAdd(gx, x[k], hn::NegMulAdd(gy, y[k], w[k]));
    V rows[kCellSide][kCellSide];
    for (int line = 0; line < kCellSide; ++line) {
      const V* at_line = &w[line * kCellSide];
      const V outer = at_line[3] + at_line[0], inner = at_line[2] + at_line[1];
      const V outer_rise = at_line[3] - at_line[0], inner_rise = at_line[2] - at_line[1];
      for (int degree = 0; degree < kCellSide; ++degree) {
        rows[line][degree] = hn::MulAdd(degree % 2 == 0 ? outer : outer_rise, hn::Set(d, kPolynomials[degree][3]),
                                        (degree % 2 == 0 ? inner : inner_rise) * hn::Set(d, kPolynomials[degree][2]));
      }
    }
    const V across = pattern(rows, 2, 0), down = pattern(rows, 0, 2), twist = pattern(rows, 1, 1);
    // The three patterns are exact for a whole block and near enough for one with gaps.
    const V bent = (across * across + down * down + twist * twist) * hn::Set(d, kCellPixels) * share;
    const V rest = hn::Abs(sum_of_products(w, w) - bent);
    const auto enough = samples >= hn::Set(d, kFewestSamples);
    const V roughness = hn::IfThenElse(enough, rest / (samples - hn::Set(d, kQuadraticTerms)), nothing);
    hn::StoreN(roughness, d, &out.roughness[at], left);
    const V of_rows = pattern(rows, 0, 3), of_columns = pattern(rows, 3, 0);
    const V mixed[2] = {pattern(rows, 2, 1), pattern(rows, 1, 2)};
    hn::StoreN(of_rows, d, &out.line_cubic[0][at], left);
    hn::StoreN(of_columns, d, &out.line_cubic[1][at], left);
    hn::StoreN((mixed[0] * mixed[0] + mixed[1] * mixed[1]) * hn::Set(d, 0.5F), d, &out.cubic[at], left);
    const V finest = hn::Abs(rest - of_rows * of_rows - of_columns * of_columns) * hn::Set(d, 1.0F / 8);
    hn::StoreN(hn::IfThenElse(samples == hn::Set(d, kCellPixels), finest, roughness), d, &out.finest[at], left);
    hn::StoreN(bent * hn::Set(d, 1.0F / 3), d, &out.bend[at], left);
    const V slope = gx * gx + gy * gy;
    hn::StoreN(hn::IfThenElseZero(hn::And(enough, hn::IsFinite(slope)), slope), d, &out.slope[at], left);
  }
}

}  // namespace
}  // namespace rangeseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rangeseg {

HWY_EXPORT(summarize_band);

void Summary::resize(const Lattice& shape) {
  if (shape == lattice && !w.empty()) return;
  lattice = shape;
  const std::size_t size = shape.size() + Band::kOverrun;
  for (std::vector<float>* field : {&x, &y, &z, &line_cubic[0], &line_cubic[1], &cubic, &bend, &slope})
    refill(*field, size, 0.0F);
  for (std::vector<float>* field : {&w, &roughness, &finest}) refill(*field, size, kNothing);
}

void Summary::copy(const Summary& from, int source, int target) {
  for (const auto field : {&Summary::x, &Summary::y, &Summary::z, &Summary::w, &Summary::roughness, &Summary::cubic,
                           &Summary::finest, &Summary::bend, &Summary::slope})
    (this->*field)[target] = (from.*field)[source];
  for (const int axis : {0, 1}) line_cubic[axis][target] = from.line_cubic[axis][source];
}

void Summary::summarize(const Band& band, int row) { HWY_DYNAMIC_DISPATCH(summarize_band)(band, *this, row); }

void Summary::summarize(const Summary& finer, std::span<const float> finer_w, bool z_is_one) {
  resize({finer.lattice.rows / kCellSide, finer.lattice.columns / kCellSide});
  for (int row = 0; row < lattice.rows; ++row) {
    Band band = {};
    for (int k = 0; k < kCellSide; ++k) {
      const int first = finer.lattice.at(row * kCellSide + k, 0);
      band.x[k] = &finer.x[first];
      band.y[k] = &finer.y[first];
      band.z[k] = z_is_one ? nullptr : &finer.z[first];
      band.w[k] = &finer_w[first];
    }
    summarize(band, row);
  }
}

}  // namespace rangeseg
#endif
