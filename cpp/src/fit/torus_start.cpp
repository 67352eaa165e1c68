// Three linear fits lead from points to a torus: a cyclide gives their normals, the normals give the axis, and about
// the axis the points lie on a circle.

#include "fit/torus_start.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/cholesky.hpp"
#include "base/statistics.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg {
namespace {

/// A cyclide's terms but the constant: those of a quadric, r^2 x, r^2 y, r^2 z and r^4. Every torus is a cyclide.
constexpr int kCyclideTerms = 13;
using Cyclide = Vector<kCyclideTerms>;

/// Makes the sums of exact points solvable, as a share of their trace.
constexpr double kRidgeOfSums = 1e-13;

Cyclide cyclide_terms(const Vector3& x) {
  Cyclide terms;
  terms << terms_of(x).head<9>(), x.squaredNorm() * x, square(x.squaredNorm());
  return terms;
}

Matrix<kCyclideTerms, 3> cyclide_gradients(const Vector3& p) {
  const double x = p.x(), y = p.y(), z = p.z();
  Matrix<kCyclideTerms, 3> rates;
  rates.topRows<6>() << 2 * x, 0, 0, 0, 2 * y, 0, 0, 0, 2 * z, y, x, 0, z, 0, x, 0, z, y;
  rates.middleRows<3>(6).setIdentity();
  rates.middleRows<3>(9) = p.squaredNorm() * Matrix<3>::Identity() + 2 * p * p.transpose();
  rates.row(12) = 4 * p.squaredNorm() * p;
  return rates;
}

/// Taubin's fit, the least sum(f^2) / sum(gradient^2), by inverse iteration. The points have mean 0 and size about 1.
std::optional<Cyclide> fit_cyclide(std::span<const Vector3> points) {
  constexpr int kIterations = 12;  // what they leave mixed in fits nearly as well
  Matrix<kCyclideTerms> values = Matrix<kCyclideTerms>::Zero();
  Matrix<kCyclideTerms> slopes = Matrix<kCyclideTerms>::Zero();
  Cyclide sum = Cyclide::Zero();
  for (const Vector3& point : points) {
    const Cyclide terms = cyclide_terms(point);
    const Matrix<kCyclideTerms, 3> rates = cyclide_gradients(point);
    sum += terms;
    values += terms.lazyProduct(terms.transpose());
    slopes += rates.lazyProduct(rates.transpose());
  }
  values -= sum.lazyProduct(sum.transpose()) / static_cast<double>(points.size());
  values.diagonal().array() += kRidgeOfSums * values.trace();
  const Cholesky<kCyclideTerms> factors(values);
  if (!factors.succeeded()) return std::nullopt;
  Cyclide cyclide = Cyclide::Ones();
  for (int k = 0; k < kIterations; ++k) cyclide = factors.solve(slopes.lazyProduct(cyclide)).normalized();
  return cyclide;
}

/// The median of the squared distances.
double misfit(const Model& model, std::span<const Vector3> points) {
  std::vector<double> squares;
  for (const Vector3& point : points) {
    const Model::Expansion f = model.expansion(point);
    squares.push_back(square(2 * f.value / (1 + f.gradient.norm())));
    if (!std::isfinite(squares.back())) return squares.back();
  }
  return quantile<double>(squares, 0.5);
}

Vector3 mean_of(std::span<const Vector3> points) {
  return std::accumulate(points.begin(), points.end(), Vector3::Zero().eval()) / static_cast<double>(points.size());
}

/// The torus about a line, by Taubin's circle through the points' profile.
std::optional<Model> torus_about(std::span<const Vector3> points, const Vector3& on_axis, const Vector3& axis) {
  const auto count = static_cast<double>(points.size());
  std::vector<Vector<2>> profile;
  for (const Vector3& point : points)
    profile.emplace_back(axis.cross(point - on_axis).norm(), axis.dot(point - on_axis));
  const Vector<2> mean = std::accumulate(profile.begin(), profile.end(), Vector<2>::Zero().eval()) / count;
  double spread = 0;
  for (Vector<2>& p : profile) spread += (p -= mean).squaredNorm() / count;
  if (!std::isnormal(spread)) return std::nullopt;

  // With this scale of the first term, Taubin's constraint is that the coefficients have length 1.
  const double scale = 1 / (2 * std::sqrt(spread));
  const auto terms = [&](const Vector<2>& p) { return Vector3(scale * (p.squaredNorm() - spread), p.x(), p.y()); };
  Matrix<3> sums = Matrix<3>::Zero();
  for (const Vector<2>& p : profile) sums += terms(p) * terms(p).transpose();
  const Vector3 circle = principal_axes(sums).second.col(0);
  const double curvature = 2 * scale * circle[0];

  const Vector3 middle = mean_of(points);
  const auto nearest = std::ranges::min_element(profile, {}, [](const Vector<2>& p) { return p.squaredNorm(); });
  const Vector<2> slope = circle.tail<2>() + curvature * *nearest;
  const Vector<2> normal = slope.normalized();
  const Vector<2> foot = mean + *nearest - 2 * circle.dot(terms(*nearest)) / (1 + slope.norm()) * normal;
  const Vector3 around = axis.cross(middle - on_axis);
  const Vector3 ruling = around.squaredNorm() > kRidgeOfSums * spread ? around.normalized() : axis.unitOrthogonal();
  const Vector3 out = ruling.cross(axis);
  if (!(foot.x() > 0)) return std::nullopt;
  return Model::torus(on_axis + foot.x() * out + foot.y() * axis, normal.x() * out + normal.y() * axis, ruling,
                      curvature, -out / foot.x());
}

/// The torus about the circle that most points follow. A few strays spoil the normals of a thin ring, but not this.
std::optional<Model> ring_through(std::vector<Vector3> points, const std::optional<Vector3>& known_axis) {
  constexpr int kRounds = 3;
  constexpr double kWidest = 2;  // median distances from the circle, which the points of a tube stay within
  for (int round = 1;; ++round) {
    const Vector3 middle = mean_of(points);
    Matrix<3> scatter = Matrix<3>::Zero();
    for (const Vector3& point : points) scatter += (point - middle) * (point - middle).transpose();
    const Vector3 axis = known_axis ? *known_axis : Vector3(principal_axes(scatter).second.col(0));
    const Matrix<3, 2> across = tangents(axis);
    Vector3 pull = Vector3::Zero();
    for (const Vector3& point : points) pull += axis.cross(point - middle).squaredNorm() / 2 * (point - middle);
    const Vector3 center =
        middle + across * ((across.transpose() * scatter * across).inverse() * (across.transpose() * pull));
    if (!center.allFinite()) return std::nullopt;
    if (round == kRounds) return torus_about(points, center, axis);

    const auto from_axis = [&](const Vector3& point) { return axis.cross(point - center).norm(); };
    const double radius = median_of(points, from_axis).value_or(0);
    const auto from_circle = [&](const Vector3& point) {
      return std::sqrt(square(from_axis(point) - radius) + square(axis.dot(point - center)));
    };
    const double reach = kWidest * median_of(points, from_circle).value_or(0);
    std::erase_if(points, [&](const Vector3& point) { return from_circle(point) > reach; });
  }
}

}  // namespace

std::vector<Model> torus_starts(std::span<const Vector3> points, const std::optional<Vector3>& axis) {
  if (std::ssize(points) < kCyclideTerms) return {};
  const auto count = static_cast<double>(points.size());
  const Vector3 middle = mean_of(points);
  double spread = 0;
  for (const Vector3& point : points) spread += (point - middle).squaredNorm() / count;
  const double size = std::sqrt(spread);
  std::vector<Vector3> local;
  for (const Vector3& point : points) local.emplace_back((point - middle) / size);
  const std::optional<Cyclide> cyclide = fit_cyclide(local);
  if (!cyclide) return {};

  // A normal n with moment m = x × n meets the line with direction a and moment b if a . m + b . n = 0 (Pottmann and
  // Randrup 1998). The best b is linear in a. Gradients are left at their length, which is small where they are unsure.
  Matrix<6> sums = Matrix<6>::Zero();
  for (const Vector3& x : local) {
    const Vector3 normal = cyclide_gradients(x).transpose().lazyProduct(*cyclide);
    Vector<6> line;
    line << normal, x.cross(normal);
    sums += line.lazyProduct(line.transpose());
  }
  const Matrix<3> normals = sums.topLeftCorner<3, 3>() + kRidgeOfSums * sums.trace() * Matrix<3>::Identity();
  const Matrix<3> to_moment = -normals.inverse() * sums.topRightCorner<3, 3>();
  const Matrix<3> ways =
      principal_axes(sums.bottomRightCorner<3, 3>() + sums.bottomLeftCorner<3, 3>() * to_moment).second;

  // The normals of a short elbow also nearly meet the tube's own axis, so the best direction may be the wrong one.
  std::vector<std::optional<Model>> models = {ring_through({points.begin(), points.end()}, axis)};
  for (const Vector3& way : axis ? std::vector{*axis} : std::vector<Vector3>{ways.col(0), ways.col(1)})
    models.push_back(torus_about(points, middle + size * way.cross(to_moment * way), way));

  std::vector<std::pair<double, Model>> starts;
  for (const std::optional<Model>& model : models) {
    if (!model) continue;
    if (const double squares = misfit(*model, points); std::isfinite(squares)) starts.emplace_back(squares, *model);
  }
  std::ranges::stable_sort(starts, {}, &std::pair<double, Model>::first);
  std::vector<Model> out(starts.size());
  std::ranges::transform(starts, out.begin(), &std::pair<double, Model>::second);
  return out;
}

}  // namespace rangeseg
