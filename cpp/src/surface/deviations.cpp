#include "surface/quadric.hpp"

namespace rangeseg {
namespace {

Rates<1> offset_rates(const Plane& plane) {
  const UncertainVector center = anchor(plane);
  const UncertainVector normal = direction(plane);
  return -(center.value.transpose() * normal.rates + normal.value.transpose() * center.rates);
}

std::vector<Deviation> of_quadric(const Quadric& quadric, const Uncertainty& uncertainty) {
  std::vector<Deviation> out = {{"form", {}}};
  for (int i = 0; i < 6; ++i) out[0].values.push_back(uncertainty.deviation(Rates<1>::Unit(i)));
  const QuadricAnalysis analysis = analyse(quadric);
  if (analysis.geometry.center) out.push_back({"center", uncertainty.deviations(analysis.center_rates)});
  if (analysis.geometry.semi_axes) out.push_back({"semi_axes", uncertainty.deviations(analysis.semi_axes_rates)});
  return out;
}

}  // namespace

double offset(const Plane& plane) { return -to_vector(plane.normal).dot(to_vector(plane.center)); }

Covariance<3> gtsam_covariance(const Plane& plane) {
  Rates<kMostParameters> rates = Rates<kMostParameters>::Identity();
  rates.row(2) = offset_rates(plane);
  Covariance<3> out{};
  Uncertainty(plane).propagate(rates, out);
  return out;
}

std::vector<Deviation> deviations(const Shape& shape) {
  using List = std::vector<Deviation>;
  const Uncertainty uncertainty(shape);
  const auto place = uncertainty.deviations(anchor(shape).rates);
  const auto way = uncertainty.deviations(direction(shape).rates);
  const std::vector last = {uncertainty.deviation(Rates<1>::Unit(uncertainty.size() - 1))};
  return std::visit(
      Overloaded{[&](const Plane& s) {
                   return List{
                       {"center", place}, {"normal", way}, {"offset", {uncertainty.deviation(offset_rates(s))}}};
                 },
                 [&](const Sphere&) { return List{{"center", place}, {"radius", last}}; },
                 [&](const Cylinder&) { return List{{"center", place}, {"axis", way}, {"radius", last}}; },
                 [&](const Cone&) { return List{{"apex", place}, {"axis", way}, {"half_angle", last}}; },
                 [&](const Quadric& s) {
                   List out = of_quadric(s, uncertainty);
                   out.insert(out.begin(), {{"point", place}, {"normal", way}});
                   return out;
                 }},
      shape);
}

}  // namespace rangeseg
