#include "sources/image/noise/local_level.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <vector>

#include "sources/image/noise/noise_law.hpp"

namespace rangeseg {
namespace {

/// The least of nine cells' estimates is about this share of their level.
constexpr float kLeastOfNine = 0.45F;
/// The times a level from which a variance is higher beyond doubt.
constexpr float kNoisier = 4;

/// Sets each value but those of the rim to what `pick` makes of the 3 x 3 round it.
template <class Pick>
void filter(std::vector<float>& values, std::vector<float>& scratch, std::size_t stride, const Pick& pick) {
  for (std::size_t k = 1; k + 1 < values.size(); ++k) scratch[k] = pick(pick(values[k - 1], values[k]), values[k + 1]);
  for (std::size_t k = stride + 1; k + stride + 1 < values.size(); ++k)
    values[k] = pick(pick(scratch[k - stride], scratch[k]), scratch[k + stride]);
}

/// Whether most of the 3 x 3 cells round one are about as rough as the least of them, as with noise but not clutter.
bool is_even(const float* finest, const float* variance, std::ptrdiff_t stride, float least) {
  constexpr int kMostOfNine = 5;
  int alike = 0;
  for (const std::ptrdiff_t row : {-stride, std::ptrdiff_t{0}, stride}) {
    for (const std::ptrdiff_t k : {row - 1, row, row + 1})
      alike += static_cast<int>(finest[k] < kNoisier * least * variance[k]);
  }
  return alike >= kMostOfNine;
}

}  // namespace

void raise_to_local_level(const Grid& grid, std::span<float> variance) {
  constexpr float kUnknown = std::numeric_limits<float>::max();
  const float* finest = grid.cells.finest.data();
  const std::size_t stride = grid.lattice().stride();
  std::vector<float> level(variance.size()), scratch(variance.size());
  for (std::size_t k = 0; k < level.size(); ++k) level[k] = finest[k] >= 0 ? finest[k] / variance[k] : kUnknown;
  // A morphological opening: the least of each 3 x 3 cells, then the most of those.
  filter(level, scratch, stride, [](float a, float b) { return std::min(a, b); });
  for (std::size_t k = 0; k < level.size(); ++k) level[k] = ((finest[k] >= 0) & (level[k] > kNoisier)) ? level[k] : 0;
  for (std::size_t k = 0; k < level.size(); ++k) {
    if (level[k] > 0 && !is_even(&finest[k], &variance[k], grid.lattice().stride(), level[k])) level[k] = 0;
  }
  filter(level, scratch, stride, [](float a, float b) { return std::max(a, b); });

  const auto coarsest = static_cast<float>(square(kCoarsestNoise * grid.finer_pitch / grid.step));
  const float* w = grid.cells.w.data();
  const bool central = grid.central;
  for (std::size_t k = 0; k < level.size(); ++k) {
    const float raised = variance[k] * level[k] / kLeastOfNine;
    variance[k] = ((level[k] > 0) & (raised < coarsest * (central ? w[k] * w[k] : 1))) ? raised : variance[k];
  }
}

}  // namespace rangeseg
