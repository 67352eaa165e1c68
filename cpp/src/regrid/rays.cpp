#include "regrid/rays.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/statistics.hpp"

namespace rangeseg {
namespace {

/// Enough points to tell a scan's size.
constexpr std::size_t kSizeSample = 255;
/// No sensor's ranges span this ratio, so a point beyond it is a mark, such as the largest float. Within it, squares
/// fit in single precision.
constexpr double kMostRanges = 1e12;

template <class T>
void gather(std::span<const T> xyz, const Viewpoint& view, ScanRays& rays) {
  using Point = Eigen::Matrix<T, 3, 1>;
  const std::size_t count = xyz.size() / 3;
  const auto point = [&](std::size_t k) { return Eigen::Map<const Point>(&xyz[3 * k]); };
  Vector3 origin = to_vector(view.origin);
  const Point at_origin = origin.cast<T>();
  const auto is_return = [&](std::size_t k) {
    return point(k).allFinite() && (view.direction || point(k) != at_origin);
  };
  std::vector<Vector3> sample;
  for (std::size_t k = 0; k < count;) {
    if (is_return(k)) sample.emplace_back(point(k).template cast<double>());
    k += is_return(k) ? 1 + count / kSizeSample : 1;
  }
  for (int axis = 0; view.direction && axis < 3; ++axis)
    origin[axis] = median_of(sample, [&](const Vector3& p) { return p[axis]; }).value_or(0);
  // Halves cannot overflow, and a power of two changes no digit.
  const auto half_size = [&](const Vector3& p) { return (p / 2 - origin / 2).cwiseAbs().maxCoeff(); };
  int exponent = 0;
  std::frexp(median_of(sample, half_size).value_or(1), &exponent);
  const double scale = std::ldexp(1.0, -std::max(exponent, std::numeric_limits<double>::min_exponent));

  const double least = view.direction ? 0 : 1 / square(kMostRanges);
  rays.vectors.reserve(count);
  rays.points.reserve(count);
  for (std::size_t k = 0; k < count; ++k) {
    const Vector3 vector = (point(k).template cast<double>() - origin) * scale;
    const double squared = vector.squaredNorm();
    if (!(squared >= least && squared < square(kMostRanges)) || (!view.direction && point(k) == at_origin)) continue;
    rays.vectors.emplace_back(vector.cast<float>());
    rays.points.push_back(static_cast<std::uint32_t>(k));
  }
}

}  // namespace

ScanRays::ScanRays(const Cloud& scan) {
  const Viewpoint view = scan.sides().viewpoint.value_or(Viewpoint{});
  if (view.direction) direction = to_vector(*view.direction);
  std::visit([&](auto xyz) { gather(xyz, view, *this); }, scan.coordinates());
}

}  // namespace rangeseg
