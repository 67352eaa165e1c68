#include "curvature/whole_quadric.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/numbers.hpp"
#include "fit/moment_fitter.hpp"
#include "fit/normal_equations.hpp"

namespace rangeseg {
namespace {

constexpr std::size_t kFewestForQuadric = 50;
constexpr std::size_t kMostPoints = 12'000;  // more would shrink a covariance that is already negligible
constexpr int kMostSteps = 12;
constexpr double kSettled = 0.1;          // a step's gain in chi-square
constexpr double kMostResidual = 1.2;     // in noises
constexpr double kHopelessResidual = 2;   // in noises, once the steps have stalled
constexpr double kStalled = 0.02;         // the share of chi-square that a step removes
constexpr double kOutlier = 5;            // in residual deviations
constexpr double kMostOutliers = 0.02;    // as a share of the points
constexpr double kDifferenceStep = 1e-3;  // in standard deviations

Vector3 point_of(const Facet& facet) { return Eigen::Vector3f(facet.point.data()).cast<double>(); }

struct Pass {
  Regression regression;
  std::size_t misses = 0;
};

Pass regress(const Model& model, std::span<const Facet> points, const Sensor& sensor, double noise, double limit) {
  Pass pass = {{model}};
  for (const Facet& facet : points) {
    const std::optional<Foot> foot = foot_on(model, sensor, point_of(facet));
    if (foot && square(foot->residual) * facet.pixels < square(limit)) {
      pass.regression.add(*foot, facet.pixels * square(std::min(foot->rate / kLeastCosine, 1.0) / noise));
    } else {
      ++pass.misses;
    }
  }
  return pass;
}

/// A small patch says little about the terms nn, un and vn, so they are expected to be of the size of the others.
void add_prior(const Model& model, double least_width, StepMatrix& information, Step& downhill) {
  const Matrix<3> form = model.frame.transpose() * model.form * model.frame;
  const double weight = 1 / square(std::max(std::abs(model.bending().most) / 2, least_width));
  for (const auto& [k, value] : {std::pair(5, form(2, 2)), {7, 2 * form(0, 2)}, {8, 2 * form(1, 2)}}) {
    information(k, k) += weight;
    downhill[k] -= weight * value;
  }
}

/// Gauss-Newton. Also returns the residual, in noises.
std::optional<std::pair<WholeQuadric, double>> refined(Model model, std::span<const Facet> points,
                                                       const Vector3& middle, const Sensor& sensor, double noise) {
  const auto count = static_cast<double>(points.size());
  double limit = kInfinity;
  for (int steps = 1;; ++steps) {
    model = model.held_near(middle).value_or(model);
    const auto [sums, misses] = regress(model, points, sensor, noise, limit);
    const Jacobian jacobian = model.jacobian(model.point);
    StepMatrix information = project(sums.feet, jacobian, Kind::quadric);
    Step downhill = -jacobian.transpose().lazyProduct(sums.pull);
    add_prior(model, noise / count, information, downhill);
    const std::optional<StepMatrix> covariance = invert(information, kMaxFreedom);
    if (!covariance) return std::nullopt;

    const Step step = covariance->lazyProduct(downhill);
    const double residual = std::sqrt(sums.chi_square / sums.count);
    const double enough = residual > kHopelessResidual ? kStalled * sums.chi_square : kSettled;
    if ((steps > 1 && step.dot(downhill) < enough) || steps == kMostSteps) {
      const bool explains = residual <= kMostResidual && static_cast<double>(misses) <= kMostOutliers * count;
      return std::pair(WholeQuadric{{model, *covariance}, explains}, residual);
    }
    model = model.stepped(step);
    limit = kOutlier * noise * std::max(residual, 1.0);
  }
}

Vector<6> signature(const Model& model, const Vector3& near, const Vector3& ruling) {
  const Model held = model.held_near(near).value_or(model);
  const Matrix<3> frame = Model::simple(Kind::plane, near, held.normal(), ruling, 0).frame;
  const Matrix<3> m = 2 * frame.transpose() * held.form * frame;
  return {(m(0, 0) + m(1, 1)) / 2, (m(0, 0) - m(1, 1)) / 2, m(0, 1), m(0, 2), m(1, 2), m(2, 2)};
}

}  // namespace

std::optional<WholeQuadric> fit_whole_quadric(std::span<const Facet> pixels, const Sensor& sensor, double noise) {
  if (pixels.size() < kFewestForQuadric) return std::nullopt;
  std::vector<Facet> points;
  for (std::size_t i = 0; i < pixels.size(); i += 1 + pixels.size() / kMostPoints) points.push_back(pixels[i]);
  MomentFitter fitter(Vector3::Zero(), sensor);
  for (const Facet& facet : points) fitter.add(point_of(facet), facet.pixels);
  const Vector3 centroid = fitter.centroid();
  const auto plane = fitter.fit(Kind::plane);
  if (!plane) return std::nullopt;
  // The point that lies over the centroid. The nearest to it in space could be anywhere on a ball.
  const auto aside = [&](const Facet& facet) { return (point_of(facet) - centroid).cross(plane->normal()).norm(); };
  const Vector3 middle = point_of(std::ranges::min(points, {}, aside));

  // The fitter's general quadric is exact for clean data, but wild for a small, noisy or flat patch.
  std::optional<std::pair<WholeQuadric, double>> best;
  for (const auto& start : {fitter.fit(Kind::quadric), plane}) {
    const auto fit = start ? refined(start->as(Kind::quadric), points, middle, sensor, noise) : std::nullopt;
    if (fit && fit->first.explains) return fit->first;
    if (fit && (!best || fit->second < best->second)) best = fit;
  }
  return best ? std::optional(best->first) : std::nullopt;
}

QuadricSignatures signatures_of(const Estimate& estimate, std::span<const Facet> cells, double unit) {
  const auto& [model, covariance] = estimate;
  const Vector3 ruling = model.frame.col(0);
  const Vector<6> middle = signature(model, model.point, ruling);
  Matrix<6, kMaxFreedom> jacobian;
  for (int k = 0; k < kMaxFreedom; ++k) {
    const double step = kDifferenceStep * std::sqrt(covariance(k, k));
    jacobian.col(k) = (signature(model.stepped(step * Step::Unit(k)), model.point, ruling) - middle) / step;
  }
  QuadricSignatures out;
  Vector<6>::Map(out.middle.data()) = middle / unit;
  Matrix<6>::Map(out.covariance.data()) =
      jacobian.lazyProduct(covariance).eval().lazyProduct(jacobian.transpose()) / square(unit);
  for (const Facet& cell : cells) {
    const Vector3 normal = model.gradient(point_of(cell)).normalized();
    const double area = normal.dot(Eigen::Vector3f(cell.area.data()).cast<double>());
    if (!(area > 0)) continue;
    Vector<6>::Map(out.spread.emplace_back().data()) = signature(model, point_of(cell), normal.unitOrthogonal()) / unit;
    out.area.push_back(area * square(unit));
  }
  return out;
}

}  // namespace rangeseg
