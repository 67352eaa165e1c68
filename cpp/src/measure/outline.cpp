#include "measure/outline.hpp"

#include <algorithm>
#include <cmath>

namespace rangeseg {
namespace {

/// A piece below this share of the largest is a speck, which does not keep that one's border from being the outline.
constexpr double kSpeck = 0.02;
/// In mean steps along the border: enough to straighten the stairs of a slanted edge.
constexpr double kStraightening = 1.5;

unsigned bit(int side) { return 1U << static_cast<unsigned>(side); }
int previous(int side) { return (side + 3) % 4; }
Pixel outward(int side) { return kSteps[previous(side)]; }

}  // namespace

Polygon OutlineTracer::follow(Pixel pixel, int side) {
  const int label = scene_.label(pixel);
  const Projector& plane = scene_.projector(label);
  const Matrix<2, 3> flatten = tangents(direction(scene_.surface(label).shape).value).transpose();
  Polygon out;
  for (Pixel last = {-1, -1}; (followed_[scene_.index(pixel)] & bit(side)) == 0; pixel = scene_.wrapped(pixel)) {
    followed_[scene_.index(pixel)] |= bit(side);
    if (pixel != last) {
      const Vec3 point = scene_.point(pixel);
      if (!std::isnan(point[0])) out.emplace_back(flatten * scene_.along_ray(point, plane.foot(plane.local(point))));
      last = pixel;
    }
    const Pixel ahead = pixel + kSteps[side];
    if (scene_.label(ahead + outward(side)) == label) {
      pixel = ahead + outward(side);
      side = previous(side);
    } else if (scene_.label(ahead) == label) {
      pixel = ahead;
    } else {
      side = (side + 1) % 4;
    }
  }
  return out;
}

Polygon OutlineTracer::outline(std::span<const Pixel> border) {
  Polygon largest;
  double largest_area = 0;
  std::vector<double> areas;
  for (const Pixel pixel : border) {
    for (int side = 0; side < 4; ++side) {
      if (scene_.label(pixel + outward(side)) == scene_.label(pixel)) continue;
      Polygon loop = follow(pixel, side);
      const double area = signed_area(loop);
      if (area != 0) areas.push_back(area);
      if (std::abs(area) > std::abs(largest_area)) std::tie(largest, largest_area) = std::pair(std::move(loop), area);
    }
  }
  // Holes run the other way round, so their share is negative.
  if (std::ranges::count_if(areas, [&](double area) { return area / largest_area > kSpeck; }) != 1) return {};
  if (largest_area < 0) std::ranges::reverse(largest);
  return simplified(largest, kStraightening * perimeter(largest) / static_cast<double>(largest.size()));
}

}  // namespace rangeseg
