#include <cmath>

#include "base/numbers.hpp"
#include "shapes/rules.hpp"

namespace rangeseg {
namespace {

template <class Measure>
std::vector<double> at_feet(const Projector& projector, std::span<const Vec3> points, const Measure& measure) {
  std::vector<double> out(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vector3 x = projector.local(points[i]);
    out[i] = std::isfinite(x.sum()) ? measure(projector.foot(x)) : kNaN;
  }
  return out;
}

}  // namespace

std::vector<double> signed_distance(const Shape& shape, std::span<const Vec3> points) {
  return at_feet(Projector(shape), points, [](const Projection& foot) { return foot.distance; });
}

std::vector<double> distance_std(const Shape& shape, std::span<const Vec3> points) {
  const Projector projector(shape);
  const Rules::DistanceRates rates_at = rules(shape).distance_rates(shape);
  const Uncertainty uncertainty(shape);
  return at_feet(projector, points,
                 [&](const Projection& foot) { return uncertainty.deviation(rates_at(foot.place)); });
}

}  // namespace rangeseg
