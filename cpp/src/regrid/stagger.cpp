#include <algorithm>
#include <cmath>
#include <vector>

#include "base/linear.hpp"
#include "base/statistics.hpp"
#include "rangeseg/regrid.hpp"

namespace rangeseg {

bool is_staggered(const Image& image) {
  // Staggers repeat every four or eight rings.
  constexpr int kRings = 16;
  constexpr int kPlaces = 24;
  // In columns. Rounding each ring's shift leaves steps between -1 and 1.
  constexpr double kLeastStagger = 2.5;
  // A ring's shift is the same at every azimuth, within this many columns. The effect of a wrong origin is not.
  constexpr double kMostScatter = 0.5;
  const Viewpoint view = image.viewpoint();
  const int rings = std::min(image.rows(), image.columns());
  const int length = std::max(image.rows(), image.columns());
  if (view.direction || rings < 3 || length < 2 * kPlaces) return false;
  const auto ray = [&](int ring, int place) -> Vector3 {
    const Vec3 point = image.rows() == rings ? image.point(ring, place) : image.point(place, ring);
    return (to_vector(point) - to_vector(view.origin)).stableNormalized();
  };
  const int first = std::max(0, rings - 1 - kRings) / 2;
  const int sampled = std::min(kRings, rings - 1);
  std::vector<double> steady;
  for (int ring = first; ring < first + sampled; ++ring) {
    std::vector<double> shifts;
    for (int place = 0; place + 1 < length; place += length / kPlaces) {
      const Vector3 along = ray(ring, place + 1) - ray(ring, place);
      const double shift = (ray(ring + 1, place) - ray(ring, place)).dot(along) / along.squaredNorm();
      if (std::isfinite(shift)) shifts.push_back(shift);
    }
    if (shifts.size() >= kPlaces / 4 && quantile<double>(shifts, 0.75) - quantile<double>(shifts, 0.25) < kMostScatter)
      steady.push_back(quantile<double>(shifts, 0.5));
  }
  return 2 * std::ssize(steady) >= sampled && std::ranges::max(steady) - std::ranges::min(steady) > kLeastStagger;
}

}  // namespace rangeseg
