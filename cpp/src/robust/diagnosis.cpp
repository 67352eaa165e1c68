#include "robust/diagnosis.hpp"

#include <algorithm>
#include <cmath>

#include "fit/normal_equations.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg::robust {
namespace {

constexpr int kCurvature = Model::kCurvature;

}  // namespace

bool is_determined(const Points& points, const Problem& problem, const Consensus& consensus) {
  // The information that the inliers give, against what their noise alone would seem to give by scattering them.
  constexpr std::size_t kProbes = 128;
  const Model& model = consensus.model();
  Moments moments;
  std::vector<double> gradients;
  StepMatrix from_noise = StepMatrix::Zero();
  const Jacobian jacobian = model.jacobian(model.point);
  for (const Vector3& point : thinned(select(points, consensus.inliers), kProbes)) {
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
  const StepMatrix surplus = project(moments, jacobian, model.kind) - margin * variance * from_noise;
  return invert(surplus, model, problem.held()).has_value();
}

bool is_nearly_flat(const Consensus& consensus, const Indices& over) {
  constexpr double kLeastTurn = 0.05;  // the root mean square, in radians: that of an arc of 10 degrees
  Vector3 mean = Vector3::Zero();
  for (const std::uint32_t i : over) {
    mean +=
        consensus.model().gradient(consensus.residuals[i].foot.point).normalized() / static_cast<double>(over.size());
  }
  return 1 - mean.squaredNorm() < square(kLeastTurn);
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

}  // namespace rangeseg::robust
