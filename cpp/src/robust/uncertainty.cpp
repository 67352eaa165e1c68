#include "robust/uncertainty.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/chi_square.hpp"
#include "base/numbers.hpp"
#include "base/statistics.hpp"
#include "robust/diagnosis.hpp"
#include "robust/rounding.hpp"

namespace rangeseg::robust {
namespace {

/// The variance of the noise: as given, unless the residuals refute that. Infinite if nothing tells.
double noise_variance(const Consensus& consensus, std::optional<double> given) {
  constexpr double kExact = 1e-14;  // keeps the covariance of exact points positive definite
  const int dof = consensus.dof;
  if (given && (dof == 0 || consensus.variance < square(*given) * variance_ratio_limit(kSignificant, dof))) {
    return square(*given);
  }
  if (dof == 0) return kInfinity;
  // A variance from few points is itself uncertain. Student's 97.5% quantile over the normal one, as a series in
  // 1 / dof (Abramowitz and Stegun, 26.7.5), keeps 1.96 deviations a 95% interval.
  const double x = 1.0 / dof;
  const double student = 1 + x * (1.21 + x * (1.44 + x * (1.30 + x * 0.81)));
  return std::max(consensus.variance, square(kExact)) * square(student);
}

/// Cuts space into parts that hold about equal shares of some points, by halving along the longest side.
class Partition {
 public:
  static constexpr int kParts = 32;

  explicit Partition(Points points) { split(points, 1); }

  [[nodiscard]] int part(const Vector3& point) const {
    int node = 1;
    while (node < kParts) node = 2 * node + static_cast<int>(point[axes_[node]] >= middles_[node]);
    return node - kParts;
  }

 private:
  void split(std::span<Vector3> points, int node) {
    if (node >= kParts) return;
    Eigen::AlignedBox3d box;
    for (const Vector3& point : points) box.extend(point);
    box.sizes().maxCoeff(&axes_[node]);
    const auto middle = points.begin() + std::ssize(points) / 2;
    std::ranges::nth_element(points, middle, {}, [&](const Vector3& point) { return point[axes_[node]]; });
    middles_[node] = (*middle)[axes_[node]];
    split({points.begin(), middle}, 2 * node);
    split({middle, points.end()}, 2 * node + 1);
  }

  std::array<int, kParts> axes_ = {};
  std::array<double, kParts> middles_ = {};
};

/// By how much the errors that neighbours share widen the covariance: 1 unless their mean over small parts of the
/// surface varies significantly more than independent errors would.
double correlation_factor(const Consensus& consensus) {
  constexpr int kParts = Partition::kParts;
  constexpr int kFewestInPart = 4;
  constexpr int kProbes = 8 * kParts;
  if (consensus.count() < kParts * kFewestInPart || consensus.variance == 0) return 1;
  // Parts are cut by the feet, since the points themselves would sort into them by their errors.
  const Partition partition(consensus.feet(kProbes));
  Eigen::Array<double, kParts, 1> sums = Eigen::Array<double, kParts, 1>::Zero();
  Eigen::Array<double, kParts, 1> counts = sums;
  for (const std::uint32_t i : consensus.inliers) {
    const int part = partition.part(consensus.residuals[i].foot.point);
    sums[part] += consensus.residuals[i].error;
    counts[part] += 1;
  }
  const int dof = kParts - (consensus.count() - consensus.dof);
  const double ratio = (sums.square() / counts.max(1)).sum() / dof / consensus.variance;
  return ratio > variance_ratio_limit(kSignificant, dof) ? ratio : 1;
}

/// Parallel rays along which the noise may have run.
struct Rays {
  Vector3 way;
  /// Against noise that is the same along every normal, from even odds.
  double probability;
  /// Of the noise along them.
  double variance;
};

/// Noise along rays shrinks the residuals where the surface turns away from them.
Rays likeliest_rays(const Consensus& consensus) {
  constexpr std::size_t kProbes = 4096;
  const Indices probes = thinned(consensus.inliers, kProbes);
  const std::size_t count = probes.size();
  Eigen::MatrixX3d normals(count, 3);
  Eigen::VectorXd squares(count);
  for (Eigen::Index k = 0; k < squares.size(); ++k) {
    const Residual& residual = consensus.residuals[probes[k]];
    normals.row(k) = consensus.model().gradient(residual.foot.point).normalized();
    squares[k] = square(residual.error);
  }
  // What a sensor sees faces it on average. The rays lean from there toward the largest residuals.
  const Vector3 mean = normals.colwise().sum().normalized();
  const Vector3 lean = (normals.transpose().lazyProduct(squares).normalized() - mean).normalized();
  Rays best{mean, 0, 0};
  double most = -kInfinity;
  for (const double tangent : {0.0, 0.3, 0.6, 1.2}) {
    const Vector3 way = (mean + tangent * lean).normalized();
    const Eigen::ArrayXd shares = normals.lazyProduct(way).array().square() + square(kLateralNoise);
    const double variance = (squares.array() / shares).mean();
    const double log_odds = (static_cast<double>(count) * std::log(squares.mean() / variance) - shares.log().sum()) / 2;
    if (!(log_odds > most)) continue;
    most = log_odds;
    best = {way, 1 / (1 + std::exp(-log_odds)), variance};
  }
  return best;
}

/// Noise along unknown rays biases a fit along the normals, by about noise^2 / radius however many points there are,
/// and far more in the radius of a short arc. Gives the model less the bias that is to be expected, and the mean square
/// of what may be left. A plain least-squares fit keeps its bias.
Estimate without_ray_bias(const Problem& problem, const Consensus& consensus) {
  constexpr std::size_t kProbes = 256;
  constexpr double kDoubt = 0.5;  // of the bias: the rays' direction is a guess, and not all noise runs along them
  constexpr double kNegligible = 1e-4;  // a probability
  const Model& model = consensus.model();
  const auto unchanged = [&] { return Estimate{model, StepMatrix::Zero()}; };
  if (problem.sensor && problem.outliers) return unchanged();
  // A plane's residuals are the same everywhere, and so tell nothing of the rays.
  if (model.kind == Kind::plane || !(consensus.variance > square(kRounding))) return unchanged();
  const Rays rays = likeliest_rays(consensus);
  if (rays.probability < kNegligible) return unchanged();

  // The bias is the step that a fit takes from the surface when its points move a deviation each way along the rays.
  const Vector3 deviation = std::sqrt(rays.variance) * rays.way;
  Regression regression{model};
  for (const Vector3& place : consensus.feet(kProbes)) {
    const std::optional<Foot> ahead = own_foot_on(model, std::nullopt, place + deviation);
    const std::optional<Foot> behind = own_foot_on(model, std::nullopt, place - deviation);
    if (!ahead || !behind) continue;
    regression.add(*ahead, 1);
    regression.add(*behind, 1);
  }
  const Step pull = model.jacobian(model.point).transpose().lazyProduct(regression.pull);
  const double p = rays.probability;
  regression.pull *= -p;
  const std::optional<Estimate> back = regression.solve(problem.held());
  if (!back) return unchanged();
  const Step bias = back->covariance.lazyProduct(pull);
  if (!problem.outliers) return {model, p * bias * bias.transpose()};
  return {back->model, p * (1 - p + square(kDoubt)) * bias * bias.transpose()};
}

void scale_covariance(Shape& shape, double factor) {
  std::visit(
      [&](auto& s) {
        const int size = freedom(kind_of(shape));
        for (int k = 0; k < size * size; ++k) {
          double& value = s.covariance[k];
          value = value != 0 && (std::isfinite(factor) || k % (size + 1) == 0) ? value * factor : 0;
        }
      },
      shape);
}

}  // namespace

Shape shape_with_errors(const Problem& problem, const Consensus& consensus, std::optional<double> noise,
                        const Placement& placement) {
  const double variance = noise_variance(consensus, noise) * consensus.widening * correlation_factor(consensus) +
                          consensus.count() * shared_rounding_variance(problem, consensus);
  // The variance may be infinite, so it comes in last, where it can spread no NaN.
  Estimate estimate = without_ray_bias(problem, consensus);
  estimate.covariance = consensus.estimate.covariance + estimate.covariance / variance;
  // The covariance is from before the last step, where a cone's axis followed other parameters.
  const StepMatrix steps = estimate.model.free_steps(problem.held());
  estimate.covariance = steps.lazyProduct(estimate.covariance).eval().lazyProduct(steps.transpose()).eval();
  Shape shape = shape_of(estimate, placement);
  scale_covariance(shape, variance);
  return shape;
}

}  // namespace rangeseg::robust
