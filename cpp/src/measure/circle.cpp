#include "measure/circle.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <complex>
#include <numbers>

#include "base/statistics.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg {

std::optional<Circle> fit_circle(std::span<const Vector2> points, double pixel) {
  constexpr std::size_t kFewest = 16;
  constexpr int kSteps = 6;     // from the centroid, Gauss-Newton needs three
  constexpr double kNotch = 5;  // median residuals: 3.4 deviations
  constexpr double kLeastKept = 0.8;
  constexpr int kSectors = 12;
  constexpr std::size_t kFewestSectors = 9;
  if (points.size() < kFewest) return std::nullopt;
  const auto count = static_cast<double>(points.size());
  Circle circle = {Vector2::Zero(), 0, 0, 0, Matrix<3>::Zero()};
  for (const Vector2& point : points) circle.center += point / count;
  circle.radius = median_of(points, [&](const Vector2& p) { return (p - circle.center).norm(); }).value_or(0);

  const auto residual = [&](const Vector2& p) { return (p - circle.center).norm() - circle.radius; };
  for (int step = 0; step < kSteps; ++step) {
    const double limit = std::max(
        pixel, kNotch * median_of(points, [&](const Vector2& p) { return std::abs(residual(p)); }).value_or(0));
    Matrix<3> information = Matrix<3>::Zero();
    Vector3 pull = Vector3::Zero();
    std::bitset<kSectors> occupied;
    Vector<kSectors> sums = Vector<kSectors>::Zero();
    Eigen::Array<std::complex<double>, 8, 1> lobes = Eigen::Array<std::complex<double>, 8, 1>::Zero();
    double squares = 0;
    for (const Vector2& point : points) {
      const double miss = residual(point);
      if (!std::isfinite(miss) || std::abs(miss) > limit) continue;
      const Vector3 rates = (point - circle.center).normalized().homogeneous();
      information += rates * rates.transpose();
      pull += miss * rates;
      squares += square(miss);
      std::complex<double> wave = miss;
      for (std::complex<double>& lobe : lobes) lobe += wave *= std::complex(rates.x(), rates.y());
      const int sector =
          static_cast<int>(kSectors * (1 + std::atan2(rates.y(), rates.x()) / std::numbers::pi) / 2) % kSectors;
      sums[sector] += miss;
      occupied.set(sector);
    }
    const double kept = information(2, 2);
    const Matrix<3> inverse = information.inverse();
    if (!inverse.allFinite() ||
        (step + 1 == kSteps && (kept < kLeastKept * count || occupied.count() < kFewestSectors)))
      return std::nullopt;
    const Vector3 change = inverse * pull;
    // Neighbours on an edge err alike: two share each pixel, and whole sectors do where it is out of round.
    const double variance = std::max(2 * squares / (kept - 3), sums.squaredNorm() / kept * kSectors / (kSectors - 3));
    circle = {circle.center + change.head<2>(), circle.radius + change[2], std::sqrt(squares / kept),
              2 * lobes.tail<5>().abs().maxCoeff() / kept, variance * inverse};
  }
  return circle;
}

bool is_round(const Circle& circle, double pixel) {
  // Pixels make a circle's edge scatter by a quarter of one. Shadows and blur, which differ between the two directions
  // of a scan, make it a few percent oval.
  constexpr double kRagged = 0.35;  // pixels
  constexpr double kOval = 0.04;    // of the radius
  // A hexagon's lobes are 5.7% of its radius, and an octagon's 3.1%.
  constexpr double kStairs = 0.25;  // pixels
  constexpr double kLobed = 0.025;  // of the radius
  return circle.rms < kRagged * pixel + kOval * circle.radius &&
         circle.lobing < kStairs * pixel + kLobed * circle.radius;
}

Hole hole_in(const Plane& plane, const Circle& circle) {
  const Vector3 normal = to_vector(plane.normal);
  const Matrix<3, 2> basis = tangents(normal);
  const Vec3 center = to_array(to_vector(plane.center) + basis * circle.center);
  Matrix<4, 3> spread = Matrix<4, 3>::Zero();
  spread.topLeftCorner<3, 2>() = basis;
  spread(3, 2) = 1;
  Matrix<4> covariance = spread * circle.covariance * spread.transpose();
  covariance.topLeftCorner<3, 3>() += square(distance_std(plane, {&center, 1})[0]) * normal * normal.transpose();
  Hole hole = {center, circle.radius, {}};
  Matrix<4>::Map(hole.covariance.data()) = (covariance + covariance.transpose()) / 2;
  return hole;
}

}  // namespace rangeseg
