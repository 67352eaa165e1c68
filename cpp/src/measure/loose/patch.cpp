#include "measure/loose/patch.hpp"

#include <cmath>
#include <stdexcept>

#include "shapes/parameters.hpp"

namespace rangeseg {

void add_point(const Projector& projector, const Vec3& point, bool is_inlier, std::vector<LoosePoint>& points) {
  if (!to_vector(point).allFinite()) return;
  const Projection foot = projector.foot(projector.local(point));
  if (std::isfinite(foot.distance + foot.place.squaredNorm())) points.push_back({foot.place, foot.distance, is_inlier});
}

Survey survey_of(std::span<const LoosePoint> points) {
  Survey survey;
  for (const LoosePoint& point : points) {
    if (!point.is_inlier) continue;
    survey.places.push_back(point.place);
    survey.residuals.add(point.height);
  }
  return survey;
}

void filter_form(Patch& patch, const Shape& shape, std::span<const LoosePoint> points,
                 std::span<const Vector3> places) {
  const std::optional<LooseMap> charted = patch.form ? map_of(shape, points, places) : std::nullopt;
  if (!charted) return;
  const Raster<std::uint8_t> distances = distances_from_face(charted->map);
  set_form(patch, Projector(shape), filtered_form(charted->map, distances, gaps_of(charted->map, distances), {}),
           [&](Pixel p) { return points[at(charted->sources, p)].place; });
}

Hole hole_at(const Plane& plane, const Circle& edge, double bias, std::span<const Surface> surfaces) {
  constexpr double kUpright = 0.999;  // a cosine: the bore's section is then round to a thousandth
  constexpr double kAgree = 4;        // standard deviations
  const Vector3 normal = to_vector(plane.normal);
  const Matrix<3, 2> basis = tangents(normal);
  Circle circle = edge;
  circle.covariance(2, 2) += square(bias);
  const double reach = kAgree * std::sqrt(circle.covariance.trace());
  for (const Surface& surface : surfaces) {
    const auto* bore = std::get_if<Cylinder>(&surface.shape);
    if (bore == nullptr || bore->convex || std::abs(normal.dot(to_vector(bore->axis))) < kUpright) continue;
    const Vector3 offset = to_vector(bore->center) - to_vector(plane.center);
    const double along = -normal.dot(offset) / normal.dot(to_vector(bore->axis));
    const Vector2 center = basis.transpose() * (offset + along * to_vector(bore->axis));
    if ((center - edge.center).norm() + std::abs(bore->radius - edge.radius) > reach) continue;
    const Matrix<2> turn = basis.transpose() * tangents(to_vector(bore->axis));
    Matrix<3, 5> rates = Matrix<3, 5>::Zero();
    rates.topLeftCorner<2, 4>() << turn, along * turn;
    rates(2, 4) = 1;
    const Matrix<3> covariance = rates * Matrix<5>::Map(bore->covariance.data()) * rates.transpose();
    if (covariance.trace() < circle.covariance.trace()) circle = {center, bore->radius, 0, 0, covariance};
  }
  return hole_in(plane, circle);
}

Patch patch(const Shape& shape, std::span<const Vec3> points) {
  return patch(shape, points, std::vector<std::uint8_t>(points.size(), 1));
}

Patch patch(const Shape& shape, std::span<const Vec3> points, std::span<const std::uint8_t> inliers) {
  if (inliers.size() != points.size()) throw std::invalid_argument("inliers needs one flag for each point.");
  const Projector projector(shape);
  std::vector<LoosePoint> loose;
  for (std::size_t i = 0; i < points.size(); ++i) add_point(projector, points[i], inliers[i] != 0, loose);
  Survey survey = survey_of(loose);
  survey.places = places_on_face(loose);
  Patch out = describe(shape, survey);
  filter_form(out, shape, loose, survey.places);
  return out;
}

}  // namespace rangeseg
