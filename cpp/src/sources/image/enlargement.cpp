#include "sources/image/enlargement.hpp"

#include <algorithm>
#include <numeric>

namespace rangeseg {
namespace {

/// Wider squares of one value may be faces of a model that has no noise.
constexpr int kLargestFactor = 8;

struct Period {
  int length = 0;
  int phase = 0;
};

/// The spacing of the places along `axis` where the values change, from some lines. 1 if they change anywhere, or too
/// seldom to tell.
template <class T>
Period period_of(std::span<const T> values, std::array<int, 2> size, int axis) {
  constexpr int kLines = 16;
  // Ledges of a model are far fewer, and an image that is not enlarged would change elsewhere too among so many.
  constexpr int kFewestChanges = 8 * kLines;
  const std::array<std::size_t, 2> stride = {static_cast<std::size_t>(size[1]), 1};
  const int apart = std::max(1, size[1 - axis] / kLines);
  Period period;
  int changes = 0;
  for (int line = apart / 2; line < size[1 - axis]; line += apart) {
    const T* first = &values[line * stride[1 - axis]];
    for (int k = 1; k < size[axis]; ++k) {
      const T before = first[(k - 1) * stride[axis]], after = first[k * stride[axis]];
      if (!(before < after || after < before)) continue;
      period.phase = changes++ == 0 ? k : period.phase;
      period.length = std::gcd(period.length, k - period.phase);
      if (period.length == 1) return period;
    }
  }
  return changes >= kFewestChanges ? period : Period{1};
}

Layout reduced_layout(const Enlargement& enlargement, Layout layout) {
  const double factor = enlargement.factor;
  // Where the middle of the first square lies among the enlarged image's columns and rows.
  const double x = (factor - 1) / 2 - enlargement.cropped[1], y = (factor - 1) / 2 - enlargement.cropped[0];
  if (auto* map = std::get_if<HeightLayout>(&layout)) {
    map->corner = {map->corner[0] + x * map->pitch[0], map->corner[1] + y * map->pitch[1]};
    map->pitch = {factor * map->pitch[0], factor * map->pitch[1]};
  } else {
    Camera& camera = std::get<DepthLayout>(layout).camera;
    camera.fx /= factor;
    camera.fy /= factor;
    camera.cx = (camera.cx - x) / factor;
    camera.cy = (camera.cy - y) / factor;
  }
  return layout;
}

}  // namespace

std::optional<Enlargement> Enlargement::of(const Image& image) {
  if (std::holds_alternative<PointLayout>(image.layout())) return std::nullopt;
  const std::array size = {image.rows(), image.columns()};
  const auto along = [&](int axis) {
    return std::visit([&](auto values) { return period_of(values, size, axis); }, image.values());
  };
  const Period across = along(1);
  const int factor = across.length;
  if (factor < 2 || factor > kLargestFactor) return std::nullopt;
  const Period down = along(0);
  if (down.length != factor) return std::nullopt;
  const auto cropped = [&](const Period& period) { return (factor - period.phase % factor) % factor; };
  return Enlargement{factor, size, {cropped(down), cropped(across)}};
}

Original::Original(const Enlargement& enlargement, const Image& enlarged, const Options& given)
    : values_(
          std::visit([&](auto values) -> decltype(values_) { return enlargement.reduce(values); }, enlarged.values())),
      image_(std::visit([](const auto& values) -> Values { return std::span(values); }, values_),
             enlargement.source(0, enlarged.rows() - 1) + 1, enlargement.source(1, enlarged.columns() - 1) + 1,
             reduced_layout(enlargement, enlarged.layout())),
      options_(given) {
  const int area = enlargement.factor * enlargement.factor;
  options_.min_pixels = (given.min_pixels.value_or(kMinPixels) - 1) / area + 1;
  if (given.noise.size() > 1) options_.noise = noise_ = enlargement.reduce(given.noise);
  if (!given.mask.empty()) options_.mask = mask_ = enlargement.reduce(given.mask);
}

}  // namespace rangeseg
