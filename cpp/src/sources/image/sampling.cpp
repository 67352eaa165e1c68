#include "sources/image/sampling.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace rangeseg {
namespace {

/// An image keeps this many rows and columns, if it has them: enough cells to grow a region and to measure the noise.
constexpr int kFewestLines = 56;
/// A face of 50 x 50 pixels just holds the smallest region at this step.
constexpr int kCoarseStep = 8;
/// A stream's noise is measured again after this many frames, even if the finest of it has not changed.
constexpr int kFramesPerMeasurement = 30;

}  // namespace

void validate(const Options& options, const Image& image) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw std::invalid_argument(message);
  };
  require(options.threads >= 0, "threads cannot be negative.");
  require(std::ranges::count(options.kinds, true) > 0, "kinds must allow at least one kind of surface.");
  require(options.min_pixels > 0, "min_pixels must be positive.");
  require(options.form_tolerance >= 0 && std::isfinite(options.form_tolerance),
          "form_tolerance must be a length of 0 or more.");
  require(options.noise.size() <= 1 || options.noise.size() == image.size(),
          "noise needs one value, or one for each pixel.");
  require(options.mask.empty() || options.mask.size() == image.size(), "mask needs one value for each pixel.");
}

const Samples& Sampler::sample(const Reader& reader, const Options& options) {
  const Image& image = reader.image();
  const Stream stream = {image.rows(), image.columns(), image.layout().index(), options.detail,
                         options.published.has_value()};
  if (std::exchange(stream_, stream) == stream && frames_left_ > 0 && options.noise.empty()) {
    Samples& last = is_dense_ ? dense_ : sparse_;
    --frames_left_;
    last.grid.sample(reader, last.grid.step, options.threads);
    if (last.noise.carry_over(last.grid)) return last;
  }
  frames_left_ = 0;
  const Samples& samples = measure(reader, options);
  is_dense_ = &samples == &dense_;
  // Only an image with a wide flat area shows enough of the noise to speak for others.
  if (samples.noise.spectrum.has_flat_reference && options.noise.empty()) frames_left_ = kFramesPerMeasurement - 1;
  return samples;
}

const Samples& Sampler::measure(const Reader& reader, const Options& options) {
  const auto take = [&](Samples& samples, int step) -> const Samples& {
    samples.grid.sample(reader, step, options.threads);
    samples.noise.measure(samples.grid, reader.image(), options.noise);
    return samples;
  };
  const int lines = std::min(reader.image().rows(), reader.image().columns());
  const int widest = static_cast<int>(std::bit_floor<unsigned>(std::max(1, lines / kFewestLines)));
  if (options.detail == Detail::coarse) return take(sparse_, std::min(widest, kCoarseStep));
  if (widest > 2 && !options.published) {
    // Where the sensor blurs neighbours together and slow error outweighs their noise, they only repeat each other.
    const Spectrum& at_half = take(sparse_, 2).noise.spectrum;
    if (at_half.is_blurred() && at_half.is_warped()) return sparse_;
  }
  // Depth that was enlarged to match a colour image repeats each value over a whole cell.
  constexpr double kNearlyAll = 0.9;
  if (take(dense_, 1).noise.law.constant > kNearlyAll && widest >= kCellSide &&
      take(sparse_, kCellSide).noise.law.constant < 1 - kNearlyAll)
    return sparse_;
  return dense_;
}

}  // namespace rangeseg
