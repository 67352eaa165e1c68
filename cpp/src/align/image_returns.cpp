#include <algorithm>
#include <cmath>

#include "align/returns.hpp"
#include "base/statistics.hpp"
#include "base/threads.hpp"

namespace rangeseg {
namespace align {
namespace {

/// More pixels than this add time and memory, but no precision that the slow errors of a sensor leave.
constexpr double kMostPixels = 3e6;
constexpr int kRowsATask = 16;

int step_for(std::size_t count, double most) {
  return std::max(1, static_cast<int>(std::ceil(std::sqrt(static_cast<double>(count) / most))));
}

/// Every `step_`th row and column of an image.
class ImageReturns : public Returns {
 public:
  ImageReturns(const Image& image, const Segmented& scene, std::span<const std::uint8_t> mask, int threads)
      : Returns(scene),
        full_rows_(image.rows()),
        full_columns_(image.columns()),
        step_(step_for(image.size(), kMostPixels)),
        rows_((full_rows_ + step_ - 1) / step_),
        columns_((full_columns_ + step_ - 1) / step_) {
    prepare(
        image.size(), [&](std::size_t k) { return image.point(k / full_columns_, k % full_columns_); }, scene, mask);
    points.resize(static_cast<std::size_t>(rows_) * columns_);
    faces.resize(points.size());
    parallel_chunks(threads, rows_, kRowsATask, [&](int begin, int end) {
      std::vector<Vec3> line(columns_);
      for (int row = begin; row < end; ++row) {
        image.row_points(row * step_, line, step_);
        for (int column = 0; column < columns_; ++column)
          set(row * columns_ + column, line[column], (row * full_columns_ + column) * step_, scene, mask);
      }
    });
    sight = std::make_shared<Sight>(points, columns_, eye_of(image.viewpoint()));
  }

  [[nodiscard]] std::vector<int> spread(std::vector<int> numbers, const Oriented& oriented,
                                        int /*threads*/) const override {
    const auto step = static_cast<int>(std::lround(std::sqrt(oriented.thinning))) / step_;
    if (step * step_ == 1) return numbers;
    std::vector<int> all(static_cast<std::size_t>(full_rows_) * full_columns_);
    for (int pixel = 0; pixel < std::ssize(all); ++pixel) {
      const int row = pixel / full_columns_ / step_, column = pixel % full_columns_ / step_;
      const int taken = (row - row % step) * columns_ + column - column % step;
      if (faces[row * columns_ + column] == faces[taken]) all[pixel] = numbers[taken];
    }
    return all;
  }

 private:
  [[nodiscard]] Choice choose(std::vector<int> wanted, int most) const override {
    const int step = step_for(wanted.size(), most);
    const float pitch = pitch_of(wanted);
    if (step > 1) std::erase_if(wanted, [&](int k) { return k / columns_ % step != 0 || k % columns_ % step != 0; });
    // Taps twice the noise apart give a normal to about 4 degrees.
    constexpr double kWidestTaps = 6;
    const int apart =
        pitch > 0 ? static_cast<int>(std::clamp(std::ceil(2 * noise.sigma / pitch), 1.0, kWidestTaps)) : 1;
    return {std::move(wanted), pitch * static_cast<float>(step), static_cast<double>(square(step * step_)),
            [this, apart](int pixel, float sigma) {
              std::optional<Sample> sample;
              for (int taps = apart; !sample && taps > 0; taps /= 2) sample = from_window(pixel, taps, sigma);
              return sample;
            }};
  }

  [[nodiscard]] Vector3f outward(int pixel) const override { return sight->eye().toward(points[pixel]); }
  [[nodiscard]] float pitch_of(std::span<const int> pixels) const;
  [[nodiscard]] std::optional<Sample> from_window(int pixel, int apart, float sigma) const;

  int full_rows_;
  int full_columns_;
  int step_;
  int rows_;
  int columns_;
};

/// The root of the usual area of a pixel.
float ImageReturns::pitch_of(std::span<const int> pixels) const {
  constexpr std::size_t kProbes = 1000;
  std::vector<float> areas;
  for (std::size_t k = 0; k < pixels.size(); k += pixels.size() / kProbes + 1) {
    const std::size_t pixel = pixels[k];
    if (pixel + columns_ >= points.size()) break;
    const Vector3f& point = points[pixel];
    const Vector3f area = (points[pixel + 1] - point).cross(points[pixel + columns_] - point);
    if (const float seen = std::abs(area.dot(sight->eye().from(point))); std::isfinite(seen)) areas.push_back(seen);
  }
  return areas.empty() ? 0 : std::sqrt(quantile<float>(areas, 0.5));
}

/// The plane through the pixels of a 5 x 5 window whose taps are `apart`. Taps count in opposite pairs, and only if
/// they are in line with the middle one, so the window needs no threshold to stop at a jump or a crease.
std::optional<Sample> ImageReturns::from_window(int pixel, int apart, float sigma) const {
  constexpr float kMostBend = 0.25F;  // 28 degrees between the two halves.
  constexpr float kBendNoise = 6;     // 2.5 deviations of a second difference.
  const int row = pixel / columns_, column = pixel % columns_;
  const Vector3f& middle = points[pixel];
  Vector3f down = Vector3f::Zero(), across = Vector3f::Zero(), bends = Vector3f::Zero();
  int ii = 0, ij = 0, jj = 0, taps = 1;
  for (int i = 0; i <= 2 && i * apart <= std::min(row, rows_ - 1 - row); ++i) {
    for (int j = i == 0 ? 1 : -2; j <= 2; ++j) {
      if (std::abs(j) * apart > std::min(column, columns_ - 1 - column)) continue;
      const int offset = apart * (i * columns_ + j);
      const Vector3f ahead = points[pixel + offset] - middle, behind = points[pixel - offset] - middle;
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
}  // namespace align

Scan::Scan(const Image& image, const Segmented& scene, std::span<const std::uint8_t> mask, int threads)
    : returns_(std::make_shared<align::ImageReturns>(image, scene, mask, threads)) {}

}  // namespace rangeseg
