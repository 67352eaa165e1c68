#include "align/pyramid.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "base/threads.hpp"

namespace rangeseg::align {
namespace {

constexpr std::size_t kProbes = 2000;

/// The least spacing at which a level's reach spans the gaps between points, and the noise of two such inputs.
float least_spacing(const Oriented& points) {
  constexpr float kDeviations = 2.5F;
  std::vector<float> variances = {0};
  for (std::size_t k = 0; k < points.samples.size(); k += points.samples.size() / kProbes + 1)
    variances.push_back(points.samples[k].variance);
  return std::max(points.pitch, kDeviations * std::sqrt(quantile<float>(variances, 0.5)));
}

}  // namespace

Pyramid::Pyramid(const Oriented& points, float finest, float voting, float coarsest, std::shared_ptr<const Sight> sight,
                 bool balanced, int threads)
    : sight_(std::move(sight)) {
  constexpr float kRounding = 0.99F;
  const float least = kRounding * std::clamp(least_spacing(points), finest, voting);
  std::vector<float> spacings = {coarsest};
  while (spacings.front() / 2 >= least) spacings.insert(spacings.begin(), spacings.front() / 2);
  std::vector<Samples> means;
  means.reserve(spacings.size());
  for (const float spacing : spacings) means.push_back(thinned(means.empty() ? points.samples : means.back(), spacing));
  levels_.resize(spacings.size());
  parallel_for(threads, static_cast<int>(spacings.size()),
               [&](int k) { levels_[k] = std::make_unique<Level>(means[k], spacings[k], points.averaging, balanced); });
}

const Level& Pyramid::at(float spacing) const {
  for (const auto& level : levels_)
    if (2 * square(level->spacing()) > square(spacing)) return *level;
  return *levels_.back();
}

Ball ball_round(std::span<const Sample> samples) {
  constexpr double kKept = 0.995;
  if (samples.empty()) return {};
  std::vector<Vector3f> places;
  for (std::size_t k = 0; k < samples.size(); k += samples.size() / kProbes + 1) places.push_back(samples[k].place);
  std::vector<float> values(places.size());
  const auto quantile_of = [&](double share, const auto& measure) {
    std::ranges::transform(places, values.begin(), measure);
    return quantile<float>(values, share);
  };
  Ball ball;
  for (int axis = 0; axis < 3; ++axis) {
    const auto along = [axis](const Vector3f& x) { return x[axis]; };
    ball.center[axis] = (quantile_of(1 - kKept, along) + quantile_of(kKept, along)) / 2;
  }
  ball.radius = quantile_of(kKept, [&](const Vector3f& x) { return (x - ball.center).norm(); });
  return ball;
}

}  // namespace rangeseg::align
