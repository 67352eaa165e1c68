#include "robust/diagnosis.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/chi_square.hpp"
#include "fit/normal_equations.hpp"
#include "surface/projector.hpp"

namespace rangeseg::robust {
namespace {

/// Standard deviations, for each test here.
constexpr double kSignificant = 3;
constexpr int kCurvature = 3;  // its place among a model's parameters

struct Sample {
  Vector3 point;
  double error;
};

/// Halves the samples along their longest side `depth` times, and sums count * mean error^2 over the parts.
double between_parts(std::span<Sample> samples, int depth) {
  if (depth == 0) {
    double sum = 0;
    for (const Sample& sample : samples) sum += sample.error;
    return square(sum) / static_cast<double>(samples.size());
  }
  Eigen::AlignedBox3d box;
  for (const Sample& sample : samples) box.extend(sample.point);
  int longest = 0;
  box.sizes().maxCoeff(&longest);
  const auto middle = samples.begin() + std::ssize(samples) / 2;
  std::ranges::nth_element(samples, middle, {}, [&](const Sample& sample) { return sample.point[longest]; });
  return between_parts({samples.begin(), middle}, depth - 1) + between_parts({middle, samples.end()}, depth - 1);
}

}  // namespace

bool is_determined(const Points& points, const Problem& problem, const Consensus& consensus) {
  // The information that the inliers give, against what their noise alone would seem to give by scattering them.
  constexpr std::size_t kProbes = 256;
  const Model& model = consensus.model();
  Moments moments;
  std::vector<double> gradients;
  StepMatrix from_noise = StepMatrix::Zero();
  Jacobian jacobian = model.jacobian(model.point);
  if (problem.radius) jacobian.col(kCurvature).setZero();
  for (const Vector3& point : thinned(select(points, consensus, true), kProbes)) {
    const std::optional<Foot> foot = foot_on(model, std::nullopt, point);
    if (!foot) continue;
    const Vector3 place = foot->point - model.point;
    const Matrix<3, 2> ways = Model::plane(place, model.gradient(foot->point)).frame.leftCols<2>();
    moments.add(place, 1);
    gradients.push_back(model.gradient(foot->point).norm());
    for (const auto& way : ways.colwise()) {
      const Step rate = jacobian.transpose().lazyProduct((terms_of(place + way) - terms_of(place - way)) / 2);
      from_noise += rate * rate.transpose();
    }
  }
  // A doubled plane or a thin tube inside the noise explains the noise itself. Its normal turns within a deviation.
  constexpr double kMostTurn = 0.35;  // radians
  const double bend = 2 * principal_axes(model.form).first.cwiseAbs().maxCoeff();
  if (gradients.empty() || bend * std::sqrt(consensus.variance) > kMostTurn * ranked(gradients, gradients.size() / 2))
    return false;

  // By chance, scatter in one direction exceeds that in another by about 2 / sqrt(count).
  const double margin = 1 + 2 * kSignificant / std::sqrt(gradients.size());
  const double variance = std::max(consensus.variance, square(kRounding));
  StepMatrix surplus = project(moments, jacobian, model.kind) - margin * variance * from_noise;
  if (problem.radius) surplus(kCurvature, kCurvature) = 1;
  return invert(surplus, freedom(model.kind)).has_value();
}

bool is_nearly_flat(const Points& points, const Consensus& consensus) {
  constexpr double kLeastTurn = 0.05;  // the root mean square, in radians: that of an arc of 10 degrees
  Points normals = select(points, consensus, true);
  for (Vector3& normal : normals) normal = consensus.model().gradient(normal).normalized();
  return 1 - centroid(normals).squaredNorm() < square(kLeastTurn);
}

bool is_curved(const Problem& problem, const Consensus& consensus) {
  const Model& model = consensus.model();
  const double variance = square(consensus.noise(problem)) * consensus.widening;
  const StepMatrix& covariance = consensus.estimate.covariance;
  // A quadric's fourth and fifth parameters are half its curvatures along u and v.
  const double spread = model.kind == Kind::quadric ? 4 * covariance.diagonal().segment<2>(kCurvature).minCoeff()
                                                    : covariance(kCurvature, kCurvature);
  return square(model.bending().most) > square(kSignificant) * variance * spread;
}

std::optional<double> rounding_step(const Consensus& consensus) {
  constexpr double kCoarsest = 0.1;  // of the working unit; planes farther apart are planes of their own
  constexpr int kFewestOnTerrace = 3;
  if (consensus.variance > square(kRounding)) return std::nullopt;
  double step = kCoarsest;
  for (std::size_t i = 0; i < consensus.residuals.size(); ++i) {
    if (consensus.inliers[i] == 0) step = std::min(step, std::abs(consensus.residuals[i].error));
  }
  const auto on_terrace = [&](const Residual& r) {
    return std::abs(std::abs(r.error) - step) < kRounding + 0.01 * step;
  };
  if (step == kCoarsest || std::ranges::count_if(consensus.residuals, on_terrace) < kFewestOnTerrace)
    return std::nullopt;
  return step;
}

double correlation_factor(const Consensus& consensus) {
  constexpr int kDepth = 5;
  constexpr int kParts = 1U << kDepth;
  constexpr int kFewestInPart = 4;
  if (consensus.count < kParts * kFewestInPart || consensus.variance == 0) return 1;
  std::vector<Sample> samples;
  samples.reserve(consensus.count);
  for (std::size_t i = 0; i < consensus.residuals.size(); ++i) {
    const Residual& residual = consensus.residuals[i];
    if (consensus.inliers[i] != 0) samples.push_back({residual.foot.point, residual.error});
  }
  const int dof = kParts - (consensus.count - consensus.dof);
  const double ratio = between_parts(samples, kDepth) / dof / consensus.variance;
  return ratio > variance_ratio_limit(kSignificant, dof) ? ratio : 1;
}

}  // namespace rangeseg::robust
