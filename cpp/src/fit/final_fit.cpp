#include "fit/final_fit.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

#include "fit/batched_regression.hpp"
#include "rangeseg/interrupt.hpp"
#include "shapes/conversion.hpp"

namespace rangeseg {
namespace {

/// The gradient at a point is the normal at its foot only on a plane, sphere, cylinder or torus. Going again along
/// the gradient at the foot is exact on a cone, and gains a factor of residual times curvature on a quadric.
std::optional<Foot> orthogonal_foot(const Model& model, const Vector3& point) {
  constexpr int kRounds = 2;
  std::optional<Foot> foot = own_foot_on(model, std::nullopt, point);
  const bool is_exact = !is_quadric(model.kind) || !contains(model.kind, Kind::cylinder);
  for (int round = 0; foot && round < kRounds && !is_exact; ++round) {
    const Vector3 way = model.gradient(foot->point).normalized();
    const std::optional<Foot> better = own_foot_on(model, Vector<4>(way.x(), way.y(), way.z(), 0), point);
    // Beside an apex the gradient is no guide.
    if (better && better->rate > foot->rate / 2) foot = better;
  }
  return foot;
}

}  // namespace

std::optional<LeastSquares> least_squares(const Model& start, std::span<const Vector3> points,
                                          std::span<const double> weights, const Sensor& sensor, const Held& held) {
  // Gauss-Newton needs three or four steps, but creeps where the residuals are as large as the radius.
  constexpr int kMostSteps = 200;
  constexpr int kMostHalvings = 10;
  constexpr double kStill = 1e-5;  // a step, in standard deviations
  const auto regress = [&](const Model& model) {
    InterruptScope::check();
    BatchedRegression batches(model);
    for (std::size_t k = 0; k < points.size(); ++k) {
      const double weight = weights.empty() ? 1 : weights[k];
      const std::optional<Foot> foot = sensor ? foot_on(model, sensor, points[k]) : orthogonal_foot(model, points[k]);
      if (foot && weight != 0) batches.add(*foot, weight);
    }
    return batches.finished();
  };
  Regression here = regress(start);
  for (int step = 1;; ++step) {
    const std::optional<Estimate> full = here.solve(held);
    if (!full) return std::nullopt;
    const auto mean_square = [](const Regression& r) { return r.chi_square / r.count; };
    Regression next = regress(full->model);
    // Only a step that overshoots by more than rounding is shortened.
    Regression shorter = here;
    for (int k = 0; k < kMostHalvings && !(mean_square(next) <= (1 + square(kStill)) * mean_square(here)); ++k) {
      shorter.pull /= 2;
      next = regress(shorter.solve(held).value_or(*full).model);
    }
    const double gain = here.count * (mean_square(here) - mean_square(next));
    if (!(gain > 0)) return LeastSquares{{here.model, full->covariance}, here.chi_square, here.count};
    if (gain < square(kStill) * mean_square(here) || step == kMostSteps) {
      return LeastSquares{{next.model, full->covariance}, next.chi_square, next.count};
    }
    here = next;
  }
}

Model facing_out(const Model& model, const Vector3& eye) {
  const double bulge = model.kind == Kind::quadric ? model.bending().most : model.curvature;
  return (model.kind == Kind::plane ? model.value(eye) : bulge) < 0 ? model.flipped() : model;
}

Surface final_fit(const MomentFitter& fitter, Kind kind, std::span<const Vec3> points,
                  std::span<const double> weights) {
  if (!is_quadric(kind)) throw std::invalid_argument("A torus is no quadric, so moments cannot fit it. Use fit.");
  std::vector<Vector3> places(points.size());
  std::ranges::transform(points, places.begin(), to_vector);
  const Sensor& sensor = fitter.sensor();
  const std::optional<Model> start = fitter.fit(kind);
  const std::optional<LeastSquares> best =
      start ? least_squares(sensor ? *start : facing_out(*start, Vector3::Zero()), places, weights, sensor)
            : std::nullopt;
  if (!best || best->count <= freedom(kind)) {
    throw std::invalid_argument("These points do not fix a " + std::string(name(kind)) + ". It needs more than " +
                                std::to_string(freedom(kind)) + " that lie on no simpler shape.");
  }
  const auto& [model, covariance] = best->estimate;
  double squares = 0;
  for (std::size_t k = 0; k < places.size(); ++k) {
    const std::optional<Foot> foot = foot_on(model, sensor, places[k]);
    if (foot && weights[k] != 0)
      squares += square(model.gradient(foot->point).normalized().dot(places[k] - foot->point));
  }
  return {.shape = shape_of({model, covariance * best->chi_square / (best->count - freedom(kind))}),
          .pixels = static_cast<std::size_t>(best->count),
          .rms = std::sqrt(squares / best->count)};
}

}  // namespace rangeseg
