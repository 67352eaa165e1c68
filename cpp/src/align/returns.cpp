#include "align/returns.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "align/tune.hpp"
#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "shapes/projector.hpp"

namespace rangeseg {
namespace align {
namespace {

/// More pixels than this add time and memory, but no precision that the slow errors of a sensor leave.
constexpr double kMostPixels = 3e6;
constexpr int kRowsATask = 16;

int step_for(double count, double most) { return std::max(1, static_cast<int>(std::ceil(std::sqrt(count / most)))); }

/// A return near the middle of the image's, so that one wild return cannot be the anchor.
Vector3 anchor_of(const Image& image) {
  constexpr double kProbes = 1000;
  std::vector<Vec3> points;
  for (int step = step_for(static_cast<double>(image.size()), kProbes); step > 0 && points.empty(); step /= 2) {
    for (int row = 0; row < image.rows(); row += step)
      for (int column = 0; column < image.columns(); column += step)
        if (const Vec3 point = image.point(row, column); !std::isnan(point[0])) points.push_back(point);
  }
  Vector3 anchor;
  for (int k = 0; k < 3; ++k) anchor[k] = median_of(points, [k](const Vec3& point) { return point[k]; }).value_or(0);
  return anchor;
}

/// For each label: whether its face is no longer than `longest`. Pixels with no label are kept.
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

/// The root of the usual area of a pixel.
float pitch_of(const Returns& scan, std::span<const int> pixels) {
  std::vector<float> areas;
  for (std::size_t k = 0; k < pixels.size(); k += pixels.size() / 1000 + 1) {
    const std::size_t pixel = pixels[k];
    if (pixel + scan.columns >= scan.points.size()) break;
    const Vector3f& point = scan.points[pixel];
    const Vector3f area = (scan.points[pixel + 1] - point).cross(scan.points[pixel + scan.columns] - point);
    if (const float seen = std::abs(area.dot(scan.sight->eye().from(point))); std::isfinite(seen)) areas.push_back(seen);
  }
  return areas.empty() ? 0 : std::sqrt(quantile<float>(areas, 0.5));
}

/// The standard deviation along the ray, by the noise model.
float sigma_at(const Returns& scan, const Vector3f& point) {
  const NoiseModel& noise = scan.noise;
  if (!(noise.range > 0)) return static_cast<float>(noise.sigma);
  const float ratio = (point - scan.sight->eye().origin).norm() / static_cast<float>(noise.range);
  return static_cast<float>(noise.sigma) * std::pow(ratio, static_cast<float>(noise.exponent));
}

/// The plane through the pixels of a 5 x 5 window whose taps are `apart`. Taps count in opposite pairs, and only if
/// they are in line with the middle one, so the window needs no threshold to stop at a jump or a crease.
std::optional<Sample> from_window(const Returns& scan, int row, int column, int apart, float sigma) {
  constexpr float kMostBend = 0.25F;  // 28 degrees between the two halves.
  constexpr float kBendNoise = 6;     // 2.5 deviations of a second difference.
  const int pixel = row * scan.columns + column;
  const Vector3f& middle = scan.points[pixel];
  Vector3f down = Vector3f::Zero(), across = Vector3f::Zero(), bends = Vector3f::Zero();
  int ii = 0, ij = 0, jj = 0, taps = 1;
  for (int i = 0; i <= 2 && i * apart <= std::min(row, scan.rows - 1 - row); ++i) {
    for (int j = i == 0 ? 1 : -2; j <= 2; ++j) {
      if (std::abs(j) * apart > std::min(column, scan.columns - 1 - column)) continue;
      const int offset = apart * (i * scan.columns + j);
      const Vector3f ahead = scan.points[pixel + offset] - middle, behind = scan.points[pixel - offset] - middle;
      const Vector3f chord = ahead - behind, bend = ahead + behind;
      if (!(bend.squaredNorm() < square(kMostBend) * chord.squaredNorm() + square(kBendNoise * sigma))) continue;
      down += static_cast<float>(i) * chord;
      across += static_cast<float>(j) * chord;
      bends += bend;
      ii += i * i, ij += i * j, jj += j * j, taps += 2;
    }
  }
  // The least-squares tangents are a mixture of `down` and `across`, so they span the same plane.
  const Vector3f normal = down.cross(across).stableNormalized();
  if (ii * jj == ij * ij || !(normal.squaredNorm() > 0.5F)) return std::nullopt;
  return Sample{.place = middle, .normal = normal, .relief = -normal.dot(bends) / static_cast<float>(taps)};
}

}  // namespace

Oriented Returns::oriented(int most, int threads, float longest) const {
  const std::vector<std::uint8_t> kept = short_faces(*this, longest);
  const auto is_kept = [&](int pixel) { return faces[pixel] != kMasked && kept[faces[pixel]] != 0; };
  std::vector<int> pixels;
  for (int pixel = 0; pixel < std::ssize(points); ++pixel)
    if (is_kept(pixel)) pixels.push_back(pixel);

  Oriented out;
  out.step = step_for(static_cast<double>(pixels.size()), most);
  const float pitch = pitch_of(*this, pixels);
  out.pitch = pitch * static_cast<float>(out.step);
  out.averaging.correlation = static_cast<float>(std::max(1.0, noise.correlation / square(step * out.step)));
  if (noise.sigma > 0) {
    const double lasting = square(std::max(noise.warp, noise.drift)) + square(noise.row_offset) + square(noise.column_offset);
    out.averaging.lasting = static_cast<float>(std::min({lasting / square(noise.sigma), noise.correlation / 4, (double)T("cap", 1)}));
  }
  // Taps twice the noise apart give a normal to about 4 degrees.
  constexpr double kWidestTaps = 6;
  const int apart = pitch > 0 ? static_cast<int>(std::clamp(std::ceil(2 * noise.sigma / pitch), 1.0, kWidestTaps)) : 1;

  std::vector<Projector> projectors;
  projectors.reserve(surfaces.size());
  for (const Surface& surface : surfaces) projectors.emplace_back(surface.shape);
  const auto sample_at = [&](int pixel) -> std::optional<Sample> {
    const Vector3f& point = points[pixel];
    const float sigma = sigma_at(*this, point);
    std::optional<Sample> sample;
    const int face = faces[pixel];
    if (face > 0 && surfaces[face - 1].rms < T("trust", 1.5) * sigma) {
      const Projector& projector = projectors[face - 1];
      const Projection foot = projector.foot(point.cast<double>() + (anchor - projector.origin()));
      sample = {.place = point, .normal = foot.normal.cast<float>(), .relief = static_cast<float>(foot.distance)};
    }
    for (int taps = apart; !sample && taps > 0; taps /= 2)
      sample = from_window(*this, pixel / columns, pixel % columns, taps, sigma);
    if (!sample) return std::nullopt;
    sample->face = face;
    const float cosine = sample->normal.dot(sight->eye().from(point));
    if (cosine < 0) sample->normal = -sample->normal, sample->relief = -sample->relief;
    sample->variance = square(sigma);
    return std::isfinite(sample->variance + sample->relief + cosine) ? sample : std::nullopt;
  };

  if (out.step > 1)
    std::erase_if(pixels, [&](int pixel) { return pixel / columns % out.step != 0 || pixel % columns % out.step != 0; });
  constexpr int kPixelsATask = 4096;
  out.samples.resize(pixels.size());
  parallel_chunks(threads, static_cast<int>(pixels.size()), kPixelsATask, [&](int begin, int end) {
    for (int k = begin; k < end; ++k) {
      const std::optional<Sample> sample = sample_at(pixels[k]);
      if (sample) out.samples[k] = *sample;
      if (!sample) out.samples[k].count = 0, pixels[k] = -1;
    }
  });
  std::erase_if(out.samples, [](const Sample& sample) { return sample.count == 0; });
  std::erase(pixels, -1);
  out.sources = std::move(pixels);
  return out;
}

void Returns::append_members(int source, int step_taken, std::vector<std::uint32_t>& members) const {
  const int top = source / columns * step, left = source % columns * step, side = step * step_taken;
  for (int row = top; row < std::min(top + side, full_size[0]); ++row) {
    for (int column = left; column < std::min(left + side, full_size[1]); ++column)
      if (faces[row / step * columns + column / step] == faces[source]) members.push_back(row * full_size[1] + column);
  }
}

}  // namespace align

Scan::Scan(const Image& image, const Segmented& scene, std::span<const std::uint8_t> mask, int threads) {
  using namespace align;
  if (scene.labels.size() != image.size() || (!mask.empty() && mask.size() != image.size()))
    throw std::invalid_argument("The labels and the mask need one value for each pixel of the image.");
  const auto scan = std::make_shared<Returns>();
  const int step = scan->step = step_for(static_cast<double>(image.size()), kMostPixels);
  scan->anchor = anchor_of(image);
  scan->full_size = {image.rows(), image.columns()};
  scan->rows = (image.rows() + step - 1) / step;
  scan->columns = (image.columns() + step - 1) / step;
  scan->surfaces.assign(scene.surfaces.begin(), scene.surfaces.end());
  scan->noise = scene.noise;
  scan->points.resize(static_cast<std::size_t>(scan->rows) * scan->columns);
  scan->faces.resize(scan->points.size());
  parallel_chunks(threads, scan->rows, kRowsATask, [&](int begin, int end) {
    std::vector<Vec3> line(scan->columns);
    for (int row = begin; row < end; ++row) {
      image.row_points(row * step, line, step);
      for (int column = 0; column < scan->columns; ++column) {
        const std::size_t pixel = (static_cast<std::size_t>(row) * image.columns() + column) * step;
        const int label = scene.labels[pixel], k = row * scan->columns + column;
        if (label < 0 || label > std::ssize(scene.surfaces)) throw std::invalid_argument("A label has no surface.");
        scan->points[k] = (to_vector(line[column]) - scan->anchor).cast<float>();
        const bool used = std::isfinite(scan->points[k].sum()) && (mask.empty() || mask[pixel] != 0);
        scan->faces[k] = used ? label : Returns::kMasked;
      }
    }
  });
  const Viewpoint viewpoint = image.viewpoint();
  Eye eye;
  if (viewpoint.direction) eye.direction = to_vector(*viewpoint.direction).cast<float>();
  if (!viewpoint.direction) eye.origin = (to_vector(viewpoint.origin) - scan->anchor).cast<float>();
  scan->sight = std::make_shared<Sight>(scan->points, scan->columns, eye);
  returns_ = scan;
}

}  // namespace rangeseg
