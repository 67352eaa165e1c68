#include "regrid/beam_origin.hpp"

#include <cmath>
#include <limits>

#include "base/cholesky.hpp"
#include "base/statistics.hpp"

namespace rangeseg {
namespace {

/// An elevation, and how it changes with the two tilts of the pole and with the radius and height of the beams' origin.
struct Elevation {
  double value;
  Vector<4> rates;
};

Elevation elevation_of(const RayChart& chart, const Vector3& vector) {
  constexpr double kTiny = std::numeric_limits<double>::min();
  const Vector3 local = chart.axes * vector;
  const double from_pole = local.head<2>().norm() + kTiny;
  const double out = from_pole - chart.radius;
  const double up = local.z() - chart.height;
  const double squared = out * out + up * up + kTiny;
  return {-chart(vector)[1], {local.x() / from_pole, local.y() / from_pole, up / squared, -out / squared}};
}

/// From the start of each pair to its end.
std::vector<Elevation> rises(const RayChart& chart, const std::vector<RayPair>& pairs) {
  std::vector<Elevation> result;
  result.reserve(pairs.size());
  for (const RayPair& pair : pairs) {
    const Elevation start = elevation_of(chart, pair.start);
    const Elevation end = elevation_of(chart, pair.end);
    result.push_back({end.value - start.value, end.rates - start.rates});
  }
  return result;
}

/// Angles below this are the rounding of floats.
constexpr double kLeastAngle = 1e-7;

double median_rise(const std::vector<Elevation>& rises) {
  return median_of(rises, [](const Elevation& rise) { return std::abs(rise.value); }).value_or(0) + kLeastAngle;
}

/// One step of robust least squares.
RayChart improved(const RayChart& chart, const std::vector<Elevation>& rises) {
  // Holds still what the pairs do not fix, as a room of one range does not fix the height.
  constexpr double kRidge = 1e-6;
  // Pairs across a jump in range would rule the fit, and they are the ones that join two rings by mistake.
  const auto leverage = [](const Elevation& rise) { return rise.rates.tail<2>().norm(); };
  const double usual = median_of(rises, leverage).value_or(0) + kLeastAngle;
  const auto damping = [&](const Elevation& rise) { return 1 / (1 + leverage(rise) / usual); };
  const auto damped = [&](const Elevation& rise) { return std::abs(rise.value) * damping(rise); };
  const double scale = 4 * median_of(rises, damped).value_or(0) + kLeastAngle;
  Matrix<4> normal = Matrix<4>::Zero();
  Vector<4> pull = Vector<4>::Zero();
  for (const Elevation& rise : rises) {
    const double weight = square(damping(rise) / (1 + square(damped(rise) / scale)));
    normal += weight * rise.rates * rise.rates.transpose();
    pull -= weight * rise.value * rise.rates;
  }
  normal.diagonal() = normal.diagonal().array() * (1 + kRidge) + square(kLeastAngle);
  const Cholesky<4> factors(normal);
  if (!factors.succeeded()) return chart;
  const Vector<4> step = factors.solve(pull);
  RayChart result = scanner_chart(chart.axes.transpose() * Vector3(step[0], step[1], 1));
  result.radius = chart.radius + step[2];
  result.height = chart.height + step[3];
  return result;
}

}  // namespace

RayChart with_beam_origin(const RayChart& chart, const std::vector<RayPair>& pairs) {
  // A pair within this angle of a ring runs along it.
  constexpr double kAligned = 0.3;
  constexpr int kRounds = 9;
  std::vector<RayPair> on_rings = pairs;
  std::erase_if(on_rings, [&](const RayPair& pair) {
    const Vector<2> step = (chart(pair.end) - chart(pair.start)).cwiseAbs();
    return !(step[1] < kAligned * step[0]);
  });
  const double before = median_rise(rises(chart, on_rings));
  if (before < 2 * kLeastAngle) return chart;
  RayChart fitted = chart;
  for (int round = 0; round < kRounds; ++round) fitted = improved(fitted, rises(fitted, on_rings));
  // A false fit gains little, or moves the origin so far off that all elevations agree.
  const double range = median_of(pairs, [](const RayPair& pair) { return pair.start.norm(); }).value_or(0);
  const bool is_near = std::hypot(fitted.height, fitted.radius) < range / 10;
  return is_near && median_rise(rises(fitted, on_rings)) < before / 2 ? fitted : chart;
}

}  // namespace rangeseg
