#include "segment/sampling.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

#include "segment/tune.hpp"

namespace rangeseg {
namespace {

/// An image keeps this many rows and columns, if it has them: enough cells to grow a region and to measure the noise.
constexpr int kFewestLines = 56;

/// Whether neighbouring pixels only repeat each other: the sensor blurs them together, and its errors grow with scale.
bool is_oversampled(const Spectrum& at_half) {
  DEBUG("half: between*16 %.2f power %.2f warp %.3f\n", at_half.between * 16, at_half.power, at_half.warp);
  return at_half.is_blurred() && at_half.is_warped();
}

}  // namespace

void validate(const Options& options, const Image& image) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw std::invalid_argument(message);
  };
  require(options.threads >= 0, "threads cannot be negative.");
  require(std::ranges::count(options.kinds, true) > 0, "kinds must allow at least one kind of surface.");
  require(options.min_pixels > 0, "min_pixels must be positive.");
  require(options.form_tolerance >= 0 && std::isfinite(options.form_tolerance), "form_tolerance must be a length of 0 or more.");
  require(options.noise.size() <= 1 || options.noise.size() == image.size(), "noise needs one value, or one for each pixel.");
  require(options.mask.empty() || options.mask.size() == image.size(), "mask needs one value for each pixel.");
}

const Samples& Sampler::sample(const Reader& reader, const Options& options) {
  const auto take = [&](Samples& samples, int step) -> const Samples& {
    samples.grid.sample(reader, step, options.threads);
    samples.noise.measure(samples.grid, reader.image(), options.noise);
    return samples;
  };
  const int lines = std::min(reader.image().rows(), reader.image().columns());
  const int widest = static_cast<int>(std::bit_floor<unsigned>(std::max(1, lines / kFewestLines)));
  if (options.detail == Detail::coarse) return take(sparse_, std::min<int>(widest, TUNE(CSTEP, 8)));
  if (widest > 2 && !options.published && TUNE(HALF, 1) && is_oversampled(take(sparse_, 2).noise.spectrum)) return sparse_;
  return take(dense_, 1);
}

}  // namespace rangeseg
