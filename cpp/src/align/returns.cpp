#include "align/returns.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "base/threads.hpp"

namespace rangeseg::align {
namespace {

/// In noises. A face with a larger residual may be a free form, and one with none a step of a quantised depth. Their
/// fitted shapes have the wrong normals.
constexpr std::array<float, 2> kTrustedResiduals = {0.05F, 1.5F};

/// For each label: whether its face is no longer than `longest`. Points with no label are kept.
std::vector<std::uint8_t> short_faces(const Returns& scan, float longest) {
  // Two sweeps for the farthest point find a length that does not depend on the frame.
  constexpr std::size_t kSkip = 7;
  std::vector<float> lengths(scan.surfaces.size() + 1, -1);
  std::vector<Vector3f> starts(lengths.size()), ends(lengths.size());
  for (int sweep = 0; sweep < 2 && std::isfinite(longest); ++sweep) {
    for (std::size_t k = 0; k < scan.points.size(); k += kSkip) {
      const int face = scan.faces[k];
      if (face <= 0) continue;
      if (lengths[face] < 0) starts[face] = scan.points[k];
      if (const float length = (scan.points[k] - starts[face]).squaredNorm(); length > lengths[face]) {
        lengths[face] = length;
        ends[face] = scan.points[k];
      }
    }
    starts = ends;
  }
  std::vector<std::uint8_t> kept(lengths.size());
  std::ranges::transform(lengths, kept.begin(), [&](float length) { return length <= square(longest); });
  return kept;
}

/// The standard deviation along the ray, by the noise model.
float sigma_at(const Returns& scan, const Vector3f& point) {
  const NoiseModel& noise = scan.noise;
  if (!(noise.range > 0) || scan.sight == nullptr) return static_cast<float>(noise.sigma);
  const float ratio = (point - scan.sight->eye().origin).norm() / static_cast<float>(noise.range);
  return static_cast<float>(noise.sigma) * std::pow(ratio, static_cast<float>(noise.exponent));
}

Averaging averaging_of(const NoiseModel& noise, double thinning) {
  const double slow =
      square(std::max(noise.warp, noise.drift)) + square(noise.row_offset) + square(noise.column_offset);
  // The relief of a free form can pass for slow error. A sensor that has much of it has correlated neighbours too.
  const double most = std::min(1.0, noise.correlation / 4);
  return {.correlation = static_cast<float>(std::max(1.0, noise.correlation / thinning)),
          .lasting = static_cast<float>(noise.sigma > 0 ? std::min(slow / square(noise.sigma), most) : 0)};
}

}  // namespace

Returns::Returns(const Segmented& scene) : surfaces(scene.surfaces.begin(), scene.surfaces.end()), noise(scene.noise) {
  for (const Surface& surface : surfaces) projectors_.emplace_back(surface.shape);
}

Sample Returns::on_face(int point) const {
  const Projector& projector = projectors_[faces[point] - 1];
  const Projection foot = projector.foot(points[point].cast<double>() + (anchor - projector.origin()));
  return {.place = points[point], .normal = foot.normal.cast<float>(), .relief = static_cast<float>(foot.distance)};
}

Oriented Returns::oriented(int most, int threads, float longest) const {
  const std::vector<std::uint8_t> kept = short_faces(*this, longest);
  std::vector<int> wanted;
  for (int k = 0; k < std::ssize(points); ++k)
    if (faces[k] != kMasked && kept[faces[k]] != 0) wanted.push_back(k);
  Choice choice = choose(std::move(wanted), most);

  const auto sample_at = [&](int k) -> std::optional<Sample> {
    const float sigma = sigma_at(*this, points[k]);
    const double residual = faces[k] > 0 ? surfaces[faces[k] - 1].rms : -1;
    const bool is_trusted = residual >= kTrustedResiduals[0] * sigma && residual <= kTrustedResiduals[1] * sigma;
    std::optional<Sample> sample = is_trusted ? on_face(k) : choice.from_neighbours(k, sigma);
    if (!sample) return std::nullopt;
    sample->face = faces[k];
    sample->variance = std::max(sample->variance, square(sigma));
    if (sample->normal.dot(outward(k)) < 0) sample = flipped(*sample);
    return std::isfinite(sample->variance + sample->relief + sample->normal.sum()) ? sample : std::nullopt;
  };

  Oriented out = {Samples(choice.points.size()), std::move(choice.points), choice.pitch, choice.thinning,
                  averaging_of(noise, choice.thinning)};
  parallel_chunks(threads, static_cast<int>(out.sources.size()), kPointsATask, [&](int begin, int end) {
    for (int k = begin; k < end; ++k) {
      if (const std::optional<Sample> sample = sample_at(out.sources[k])) {
        out.samples[k] = *sample;
      } else {
        out.samples[k].face = out.sources[k] = kMasked;
      }
    }
  });
  std::erase_if(out.samples, [](const Sample& sample) { return sample.face == kMasked; });
  std::erase(out.sources, kMasked);
  return out;
}

void Returns::prepare(std::size_t size, const std::function<Vec3(std::size_t)>& point, const Segmented& scene,
                      std::span<const std::uint8_t> mask) {
  if (scene.labels.size() != size || (!mask.empty() && mask.size() != size))
    throw std::invalid_argument("The labels and the mask need one value for each pixel or point.");
  constexpr std::size_t kProbes = 1000;
  std::vector<Vec3> some;
  // Odd steps do not line up in a few columns.
  for (std::size_t step = size / kProbes + 1; step > 0 && some.empty(); step /= 2) {
    for (std::size_t k = 0; k < size; k += step | 1)
      if (const Vec3 x = point(k); !std::isnan(x[0])) some.push_back(x);
  }
  for (int k = 0; k < 3; ++k) anchor[k] = median_of(some, [k](const Vec3& x) { return x[k]; }).value_or(0);
}

Eye Returns::eye_of(const Viewpoint& viewpoint) const {
  if (viewpoint.direction) return {.direction = to_vector(*viewpoint.direction).cast<float>()};
  return {.origin = (to_vector(viewpoint.origin) - anchor).cast<float>()};
}

}  // namespace rangeseg::align
