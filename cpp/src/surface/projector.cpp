#include "surface/projector.hpp"

#include <Eigen/Eigenvalues>
#include <cmath>
#include <limits>

namespace rangeseg {
namespace {

/// The unit vector along `v`, which runs across `axis`. On the axis, any such vector serves.
Vector3 outward(const Vector3& v, double length, const Vector3& axis) {
  return length > 0 ? Vector3(v / length) : Vector3(tangents(axis).col(0));
}

/// For a sphere or cylinder: `radial` runs from the center or axis to x.
Projection on_round(const Vector3& x, const Vector3& radial, const Vector3& axis, double radius, bool convex) {
  const double length = radial.norm();
  const Vector3 out = outward(radial, length, axis);
  const double side = convex ? 1 : -1;
  return {x - (length - radius) * out, side * out, side * (length - radius)};
}

/// The shortest d with f + h'd + d' diag(lambda) d = 0, for f >= 0.
///
/// Lagrange gives d = -t h / (1 + 2 t lambda). The nearest of all such places has every denominator positive, and
/// there the left side falls steadily with t, so Newton's method inside a shrinking bracket finds it.
Vector3 shortest_step(double f, const Eigen::Array3d& h, const Eigen::Array3d& lambda) {
  constexpr int kMostSteps = 100;       // bisection alone exhausts a double sooner
  constexpr double kConverged = 1e-14;  // of t
  constexpr double kNearPole = 1e-6;    // a denominator that has lost too many digits
  int softest = 0;
  const double least = lambda.minCoeff(&softest);
  double low = 0;
  double high = least < 0 ? -0.5 / least : std::numeric_limits<double>::infinity();
  double t = 0;
  Eigen::Array3d d = Eigen::Array3d::Zero();
  for (int step = 0; step < kMostSteps; ++step) {
    const Eigen::Array3d give = (1 + 2 * t * lambda).inverse();
    d = -t * h * give;
    const double left = f + (d * (h + lambda * d)).sum();
    (left > 0 ? low : high) = t;
    double next = t + left / (h.square() * give.cube()).sum();
    if (left == 0 || std::abs(next - t) <= kConverged * t) break;
    if (!(next > low && next < high)) next = (low + high) / 2;
    if (high - low <= kConverged * low) break;
    t = next;
  }
  if (1 + 2 * t * least < kNearPole) {
    // On a plane of symmetry, as at an ellipsoid's center, the step along the softest axis is 0 / 0: solve for it.
    d[softest] = 0;
    const double left = std::max(f + (d * (h + lambda * d)).sum(), 0.0);
    const double root = std::sqrt(square(h[softest]) - 4 * least * left);
    d[softest] = (std::copysign(root, h[softest]) - h[softest]) / (2 * least);
  }
  return d;
}

template <class Measure>
std::vector<double> at_feet(const Projector& projector, std::span<const Vec3> points, const Measure& measure) {
  std::vector<double> out(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vector3 x = projector.local(points[i]);
    out[i] = std::isfinite(x.sum()) ? measure(projector.foot(x)) : std::numeric_limits<double>::quiet_NaN();
  }
  return out;
}

}  // namespace

std::pair<Vector3, Matrix<3>> principal_axes(const Matrix<3>& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Matrix<3>> solver(symmetric);
  return {solver.eigenvalues(), solver.eigenvectors()};
}

Projector::Projector(const Shape& shape) : shape_(shape), equation_(shape) {
  if (std::holds_alternative<Quadric>(shape)) {
    std::tie(eigenvalues_, eigenvectors_) = principal_axes(equation_.polynomial.a);
  } else if (const auto* cone = std::get_if<Cone>(&shape)) {
    sin_ = std::sin(cone->half_angle);
    cos_ = std::cos(cone->half_angle);
  }
}

Projection Projector::foot(const Vector3& x) const {
  return std::visit(
      Overloaded{[&](const Plane& s) {
                   const Vector3 normal = to_vector(s.normal);
                   const double distance = normal.dot(x);
                   return Projection{x - distance * normal, normal, distance};
                 },
                 [&](const Sphere& s) { return on_round(x, x, Vector3::UnitZ(), s.radius, s.convex); },
                 [&](const Cylinder& s) {
                   const Vector3 axis = to_vector(s.axis);
                   return on_round(x, x - axis.dot(x) * axis, axis, s.radius, s.convex);
                 },
                 [&](const Cone& s) { return on_cone(s, x); }, [&](const Quadric&) { return on_quadric(x); }},
      shape_);
}

Projection Projector::on_cone(const Cone& cone, const Vector3& x) const {
  // The apex has no normal, so a foot stays this far down a ruling: nothing in any unit, yet safe to square.
  constexpr double kOffApex = 1e-100;
  const Vector3 axis = to_vector(cone.axis);
  const Vector3 radial = x - axis.dot(x) * axis;
  const Vector3 out = outward(radial, radial.norm(), axis);
  const Vector3 ruling = cos_ * axis + sin_ * out;
  const Vector3 normal = cos_ * out - sin_ * axis;
  const double along = ruling.dot(x);
  const double side = cone.convex ? 1 : -1;
  return {std::max(along, kOffApex) * ruling, side * normal, side * (along > 0 ? normal.dot(x) : x.norm())};
}

Projection Projector::on_quadric(const Vector3& x) const {
  const Polynomial& f = equation_.polynomial;
  const double value = f(x);
  const double side = value < 0 ? -1 : 1;
  const Vector3 slope = eigenvectors_.transpose() * f.gradient(x);
  const Vector3 step = eigenvectors_ * shortest_step(side * value, side * slope, side * eigenvalues_);
  return {x + step, f.gradient(x + step).normalized(), side * step.norm()};
}

std::vector<double> signed_distance(const Shape& shape, std::span<const Vec3> points) {
  return at_feet(Projector(shape), points, [](const Projection& foot) { return foot.distance; });
}

std::vector<double> distance_std(const Shape& shape, std::span<const Vec3> points) {
  const Projector projector(shape);
  const Equation& equation = projector.equation();
  const Uncertainty uncertainty(shape);
  return at_feet(projector, points, [&](const Projection& foot) {
    return uncertainty.deviation(equation.rates_at(foot.place) / equation.polynomial.gradient(foot.place).norm());
  });
}

}  // namespace rangeseg
