#include "align/level.hpp"

#include <algorithm>

#include "base/statistics.hpp"

namespace rangeseg::align {
namespace {

/// In spacings. A point of the surface is up to 0.7 from a sample, which leaves 1 for a poor pose.
constexpr float kReach = 1.25F;
/// In spacings: how far the mean of a curved or creased cube may lie from the surface.
constexpr float kSamplingError = 0.05F;

Samples weighed(std::span<const Sample> samples, float spacing, const Averaging& averaging, bool balanced) {
  const auto usual = static_cast<float>(median_of(samples, [](const Sample& s) { return s.count; }).value_or(1));
  std::vector<float> weights = balanced ? rarities(samples) : std::vector<float>(samples.size(), 1);
  for (std::size_t k = 0; k < samples.size(); ++k) weights[k] *= std::min(1.0F, samples[k].count / usual);
  Samples out;
  out.reserve(samples.size());
  for (const int k : drawn(weights)) {
    Sample& sample = out.emplace_back(samples[k]);
    sample.variance *= std::min(1.0F, averaging.correlation / sample.count) + averaging.lasting;
    sample.variance += square(kSamplingError * spacing);
    sample.weight = weights[k];
  }
  return out;
}

}  // namespace

Level::Level(std::span<const Sample> samples, float spacing, const Averaging& averaging, bool balanced)
    : spacing_(spacing), samples_(weighed(samples, spacing, averaging, balanced)), nearby_(samples_, kReach * spacing) {
  usual_variance_ = static_cast<float>(median_of(samples_, [](const Sample& s) { return s.variance; }).value_or(0));
  for (int k = 0; k < std::ssize(samples_); ++k) {
    const Sample& sample = samples_[k];
    if (sample.face >= std::ssize(faces_)) faces_.resize(sample.face + 1);
    faces_[sample.face].push_back(k);
  }
}

}  // namespace rangeseg::align
