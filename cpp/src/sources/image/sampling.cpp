#include "sources/image/sampling.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "sources/image/noise/full_size_blur.hpp"

namespace rangeseg {
namespace {

/// An image keeps this many rows and columns, if it has them: enough cells to grow a region and to measure the noise.
constexpr int kFewestLines = 56;
/// A face of 50 x 50 pixels just holds the smallest region at this step.
constexpr int kCoarseStep = 8;
/// A stream's noise is measured again after this many frames, even if the finest of it has not changed.
constexpr int kFramesPerMeasurement = 30;

/// Whether every second row and column say as much as all: the sensor blurs even those together, and either does so
/// widely, or has more slow error than noise on a face of 40 x 40 of them.
bool is_enough(const ErrorModel& at_half) {
  constexpr double kWideBlur = 1.3;
  constexpr double kFace = 40 * 40;
  return at_half.is_blurred() && (at_half.blur > kWideBlur || at_half.slow_within(kFace) > at_half.power / kFace);
}

}  // namespace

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
  if (samples.noise.errors.has_flat_reference && options.noise.empty()) frames_left_ = kFramesPerMeasurement - 1;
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
  if (widest > 2 && !options.published && is_blurred_at_full_size(reader) && is_enough(take(sparse_, 2).noise.errors))
    return sparse_;
  return take(dense_, 1);
}

}  // namespace rangeseg
