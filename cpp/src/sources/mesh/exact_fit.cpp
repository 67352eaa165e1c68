#include "sources/mesh/exact_fit.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "base/statistics.hpp"
#include "fit/batched_regression.hpp"
#include "fit/moment_fitter.hpp"
#include "fit/torus_start.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg::meshes {
namespace {

/// The cone about a line, by the straight line through the points' profile; or the cylinder, by their mean radius.
std::optional<Model> ruled_about(Kind kind, std::span<const Vector3> points, const Vector3& on_axis,
                                 const Vector3& axis) {
  const auto count = static_cast<double>(points.size());
  Vector<2> mean = Vector<2>::Zero();
  Matrix<2> products = Matrix<2>::Zero();
  for (const Vector3& point : points) {
    const Vector<2> profile(axis.cross(point - on_axis).norm(), axis.dot(point - on_axis));
    mean += profile / count;
    products += profile * profile.transpose() / count;
  }
  products -= mean * mean.transpose();
  const double lean = kind == Kind::cone ? std::atan2(2 * products(0, 1), products(1, 1) - products(0, 0)) / 2 : 0;
  const Vector3 out = axis.cross(points[0] - on_axis).cross(axis).normalized();
  if (!(mean.x() > 0 && out.squaredNorm() > 0)) return std::nullopt;
  const double cos = std::cos(lean);
  const double sin = std::sin(lean);
  return Model::simple(kind, on_axis + mean.x() * out + mean.y() * axis, cos * out - sin * axis, cos * axis + sin * out,
                       cos / mean.x(), sin / cos);
}

}  // namespace

double ExactFit::leverage(const Vector3& place) const {
  const Step rates = model().jacobian(model().point).transpose().lazyProduct(model().terms(place));
  return rates.dot(estimate.covariance.lazyProduct(rates)) / model().gradient(place).squaredNorm();
}

double miss(const Model& model, const Vector3& point) {
  if (model.kind == Kind::plane) return std::abs(model.normal().dot(point - model.point));
  const std::optional<Foot> foot = own_foot_on(model, std::nullopt, point);
  return foot ? std::abs(foot->residual) : kInfinity;
}

std::optional<ExactFit> polished(const Model& start, std::span<const Vector3> points, double tolerance) {
  constexpr int kMostSteps = 20;
  // A step that leaves more than this share of the squares is slow. On exact points only the first few are.
  constexpr double kSlow = 0.7;
  constexpr int kMostSlow = 2;
  const double spare = std::max<double>(std::ssize(points) - freedom(start.kind), 1);
  std::optional<ExactFit> best;
  Model model = start;
  bool is_last = false;
  for (int step = 0, slow = 0; step < kMostSteps; ++step) {
    BatchedRegression batches(model);
    double worst = 0;
    for (const Vector3& point : points) {
      const std::optional<Foot> foot = own_foot_on(model, std::nullopt, point);
      if (!foot) return best;
      batches.add(*foot, 1);
      worst = std::max(worst, std::abs(foot->residual));
    }
    const Regression sums = batches.finished();
    const std::optional<Estimate> next = sums.solve();
    if (!next) return best;
    const double deviation = std::sqrt(sums.chi_square / spare);
    if (best && !(square(deviation) < kSlow * square(best->deviation))) ++slow;
    if (!best || deviation < best->deviation) best = ExactFit{{model, next->covariance}, deviation, worst};
    if (is_last || slow == kMostSlow) break;
    is_last = deviation < tolerance;  // One more step then reaches the least squares.
    model = next->model;
  }
  return best;
}

std::vector<Vector3> closest_to(const Model& model, std::vector<Vector3> points, double reach) {
  constexpr double kMedians = 6;  // four standard deviations
  const auto miss_of = [&](const Vector3& point) { return miss(model, point); };
  reach = std::max(reach, kMedians * median_of(points, miss_of).value_or(0));
  std::erase_if(points, [&](const Vector3& point) { return miss_of(point) > reach; });
  return points;
}

Model facing(const Model& model, const Vector3& place, const Vector3& normal) {
  return model.gradient(place).dot(normal) < 0 ? model.flipped() : model;
}

Sample::Sample(const Topology& mesh, std::span<const int> triangles, std::vector<Vector3> points)
    : points_(std::move(points)) {
  constexpr double kRidge = 1e-9;  // A cylinder's normals leave its axis free to slide.
  for (const Vector3& point : points_) middle_ += point / static_cast<double>(points_.size());
  double total = 0;
  double most = 0;
  for (const int t : triangles) {
    const Vector3 cross = mesh.cross(t);
    const double weight = cross.norm();
    if (!(weight > 0)) continue;
    // The normal through the center of a triangle's circle meets the axis exactly if two corners lie on one ring.
    const Vector3& corner = mesh.points[mesh.start(3 * t)];
    const Vector3 a = mesh.along(3 * t);
    const Vector3 b = -mesh.along(3 * t + 2);
    const Vector3 center = corner + (a.squaredNorm() * b - b.squaredNorm() * a).cross(cross) / (2 * square(weight));
    Vector<6> line;
    line << cross / weight, (center - middle_).cross(cross / weight);
    products_ += (weight * line).eval().lazyProduct(line.transpose());
    mean_normal_ += cross;
    total += weight;
    if (weight <= most) continue;
    most = weight;
    largest_ = {corner + (a + b) / 3, cross / weight};
    corners_ = {corner, corner + a, corner + b};
  }
  if (total > 0) {
    products_ /= total;
    mean_normal_ /= total;
  }
  const Matrix<3> normals = products_.topLeftCorner<3, 3>() + kRidge * Matrix<3>::Identity();
  to_moment_ = -normals.inverse() * products_.topRightCorner<3, 3>();
}

Sample::Line Sample::axis_along(const Vector3& way) const {
  // The moment of an axis lies across it.
  const Matrix<3, 2> across = tangents(way);
  const Matrix<2> normals = across.transpose() * products_.topLeftCorner<3, 3>() * across;
  const Vector3 moment =
      -across * (normals.inverse() * (across.transpose() * (products_.topRightCorner<3, 3>() * way)));
  return {middle_ + way.cross(moment), way};
}

std::vector<Model> Sample::starts(Kind kind) const {
  std::vector<Model> models;
  const auto add = [&](const std::optional<Model>& model) {
    if (model && model->point.allFinite()) models.push_back(*model);
  };
  if (kind == Kind::plane) return {Model::plane(largest_.point, largest_.way)};
  if (!has_axis(kind)) {
    MomentFitter fitter(points_[0], std::nullopt);
    for (const Vector3& point : points_) fitter.add(point);
    add(fitter.fit(kind));
    return models;
  }
  // The normals of a cylinder lie across its axis, those of a cone at one angle to it, and those of any surface of
  // revolution meet it (Pottmann and Randrup 1998).
  const Matrix<3> normals = products_.topLeftCorner<3, 3>();
  std::vector<Vector3> ways;
  if (kind != Kind::torus) ways.emplace_back(principal_axes(normals).second.col(0));
  if (kind == Kind::cone)
    ways.emplace(ways.begin(), principal_axes(normals - mean_normal_ * mean_normal_.transpose()).second.col(0));
  if (kind != Kind::cylinder) {
    const Matrix<3> meeting =
        principal_axes(products_.bottomRightCorner<3, 3>() + products_.bottomLeftCorner<3, 3>() * to_moment_).second;
    ways.emplace_back(meeting.col(0));
    if (kind == Kind::torus) ways.emplace_back(meeting.col(1));
  }
  for (const Vector3& way : ways) {
    const Line axis = axis_along(way);
    if (!axis.point.allFinite()) continue;
    // A torus passes smoothly into a cone.
    const std::optional<Model> ruled = ruled_about(is_ruled(kind) ? kind : Kind::cone, points_, axis.point, way);
    if (ruled) add(ruled->as(kind));
  }
  return models;
}

std::optional<ExactFit> Sample::fit(Kind kind, double tolerance, const std::optional<Model>& hint) const {
  // So many points may go too far round a tube for a cone to start from.
  constexpr std::size_t kFewestRound = 24;
  if (std::ssize(points_) < freedom(kind)) return std::nullopt;
  std::optional<ExactFit> best;
  const auto succeeds = [&](const Model& start) {
    const std::optional<ExactFit> fit = polished(facing(start, largest_.point, largest_.way), points_, tolerance);
    // Two rings also lie on a pair of planes, and on a torus that is flat at both.
    const auto runs_along = [&](const Vector3& corner) {
      const Vector3 near = (3 * corner + largest_.point) / 4;  // The corner itself may be an apex.
      return fit->model().gradient(near).normalized().dot(largest_.way) > kSmooth;
    };
    if (fit && std::ranges::all_of(corners_, runs_along) && (!best || fit->worst < best->worst)) best = fit;
    return best && best->worst <= tolerance;
  };
  if (hint && succeeds(hint->as(kind))) return best;
  if (!std::ranges::any_of(starts(kind), succeeds) && kind == Kind::torus && points_.size() >= kFewestRound)
    static_cast<void>(std::ranges::any_of(torus_starts(points_), succeeds));
  return best;
}

}  // namespace rangeseg::meshes
