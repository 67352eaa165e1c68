#include "regrid/chart.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace rangeseg {
namespace {

/// atan2 to the precision of a float. Unlike the library's, it is the same on every machine and it vectorises.
template <class T>
EIGEN_ALWAYS_INLINE T angle_of(T y, T x) {
  // Abramowitz and Stegun 4.4.49, highest power first.
  constexpr std::array<double, 9> kSeries = {0.0028662257,  -0.0161657367, 0.0429096138,
                                             -0.0752896400, 0.1065626393,  -0.1420889944,
                                             0.1999355085,  -0.3333314528, 1};
  constexpr T kPi = std::numbers::pi_v<T>;
  const T across = std::abs(y);
  const T along = std::abs(x);
  const T tangent = std::min(across, along) / (std::max(across, along) + std::numeric_limits<T>::min());
  T series = 0;
  RANGESEG_UNROLL
  for (const double term : kSeries) series = series * tangent * tangent + static_cast<T>(term);
  const T acute = across > along ? kPi / 2 - series * tangent : series * tangent;
  return std::copysign(x < 0 ? kPi - acute : acute, y);
}

template <RayChart::Type kType, class T>
EIGEN_ALWAYS_INLINE std::array<T, 2> place_of(T x, T y, T z, T height, T radius) {
  if constexpr (kType == RayChart::Type::spherical)
    return {angle_of(y, x), angle_of(height - z, std::sqrt(x * x + y * y) - radius)};
  const T least = static_cast<T>(kLeastForward) * (std::abs(x) + std::abs(y) + std::abs(z));
  const T forward = kType == RayChart::Type::pinhole ? std::max(z, least) : 1;
  return {x / forward, y / forward};
}

/// Calls visit(type) with the type as a constant.
template <class Visit>
auto with_type(RayChart::Type type, const Visit& visit) {
  using enum RayChart::Type;
  if (type == parallel) return visit(std::integral_constant<RayChart::Type, parallel>());
  if (type == pinhole) return visit(std::integral_constant<RayChart::Type, pinhole>());
  return visit(std::integral_constant<RayChart::Type, spherical>());
}

}  // namespace

Vector<2> RayChart::operator()(const Vector3& vector) const {
  const Vector3 local = axes * vector;
  const std::array<double, 2> place = with_type(
      type, [&](auto constant) { return place_of<constant>(local.x(), local.y(), local.z(), height, radius); });
  return {place[0], place[1]};
}

std::array<std::vector<float>, 2> RayChart::operator()(const ScanRays& rays) const {
  std::array<std::vector<float>, 2> places = {std::vector<float>(rays.size()), std::vector<float>(rays.size())};
  const Eigen::Matrix3f turn = axes.cast<float>();
  const auto up = static_cast<float>(height), out = static_cast<float>(radius);
  std::vector<float> z(rays.size());
  float* first = places[0].data();
  float* second = places[1].data();
  for (std::size_t k = 0; k < rays.size(); ++k) {
    const Eigen::Vector3f local = turn * rays.vectors[k];
    first[k] = local.x();
    second[k] = local.y();
    z[k] = local.z();
  }
  with_type(type, [&](auto constant) {
    for (std::size_t k = 0; k < z.size(); ++k) {
      const std::array<float, 2> place = place_of<constant>(first[k], second[k], z[k], up, out);
      first[k] = place[0];
      second[k] = place[1];
    }
  });
  return places;
}

RayChart scanner_chart(const Vector3& pole) {
  const Vector3 up = (sense_of(pole) * pole).normalized();
  const Vector3 forward = nearest_to_x_across(up);
  RayChart chart;
  chart.axes << forward.transpose(), forward.cross(up).transpose(), up.transpose();
  return chart;
}

Vector3 nearest_to_x_across(const Vector3& axis) {
  constexpr double kNearX = 0.9;
  const Vector3 wanted = Vector3::Unit(std::abs(axis.x()) > kNearX ? 1 : 0);
  return (wanted - wanted.dot(axis) * axis).normalized();
}

}  // namespace rangeseg
