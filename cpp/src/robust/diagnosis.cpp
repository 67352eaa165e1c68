#include "robust/diagnosis.hpp"

#include <algorithm>
#include <cmath>

#include "base/kd_tree.hpp"
#include "base/statistics.hpp"
#include "fit/normal_equations.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg::robust {
namespace {

constexpr int kCurvature = Model::kCurvature;

double squared_mean_normal(const Consensus& consensus, const Indices& over) {
  Vector3 mean = Vector3::Zero();
  for (const std::uint32_t i : over) {
    mean +=
        consensus.model().gradient(consensus.residuals[i].foot.point).normalized() / static_cast<double>(over.size());
  }
  return mean.squaredNorm();
}

}  // namespace

bool is_determined(const Points& points, const Problem& problem, const Consensus& consensus) {
  // The information that the inliers give, against what their noise alone would seem to give by scattering them.
  constexpr std::size_t kProbes = 128;
  constexpr double kNudge = 1e-4;  // for a central difference
  const Model& model = consensus.model();
  Regression regression{model};
  std::vector<double> gradients;
  StepMatrix from_noise = StepMatrix::Zero();
  const Jacobian jacobian = model.jacobian(model.point);
  for (const Vector3& point : thinned(select(points, consensus.inliers), kProbes)) {
    const std::optional<Foot> foot = foot_on(model, std::nullopt, point);
    if (!foot) continue;
    const Vector3& place = foot->point;
    const Matrix<3, 2> ways = Model::plane(place, model.gradient(foot->point)).frame.leftCols<2>();
    regression.add({place, 0, 1}, 1);
    gradients.push_back(model.gradient(foot->point).norm());
    for (const auto& way : ways.colwise()) {
      const Terms change = model.terms(place + kNudge * way) - model.terms(place - kNudge * way);
      const Step rate = jacobian.transpose().lazyProduct(change) / (2 * kNudge);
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
  const StepMatrix surplus = regression.information() - margin * variance * from_noise;
  return invert(surplus, model, problem.held()).has_value();
}

bool is_nearly_flat(const Consensus& consensus, const Indices& over) {
  constexpr double kLeastTurn = 0.05;  // the root mean square, in radians: that of an arc of 10 degrees
  return 1 - squared_mean_normal(consensus, over) < square(kLeastTurn);
}

double unsigned_turn(const Consensus& consensus) {
  constexpr std::size_t kProbes = 64;
  const Points feet = consensus.feet(kProbes);
  Matrix<3> squares = Matrix<3>::Zero();
  for (const Vector3& foot : feet) {
    const Vector3 normal = consensus.model().gradient(foot).normalized();
    squares += normal * normal.transpose() / static_cast<double>(feet.size());
  }
  return std::sqrt(std::max(1 - principal_axes(squares).first[2], 0.0));
}

bool is_two_sheets(const Consensus& consensus) {
  // Normals that keep to one line within 20 degrees have a mean as short as this only if some point the other way.
  constexpr double kMostTurn = 0.35;
  constexpr double kShortMean = 0.8;  // squared
  return unsigned_turn(consensus) < kMostTurn && squared_mean_normal(consensus, consensus.inliers) < kShortMean;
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

bool leaves_only_noise(const Points& points, const Consensus& consensus) {
  constexpr int kFewest = 200;
  constexpr double kLeastShare = 0.4;  // of the points, half of which may be outliers
  // Half of the correlation that would let another kind lower the noise by 10%.
  constexpr double kMostCorrelation = 0.1;
  if (consensus.count() < std::max<double>(kFewest, kLeastShare * static_cast<double>(points.size()))) return false;
  const Points inliers = select(points, consensus.inliers);
  const KdTree tree(inliers);
  const auto error = [&](std::uint32_t k) { return consensus.residuals[consensus.inliers[k]].error; };
  double products = 0;
  for (std::uint32_t k = 0; k < inliers.size(); ++k) {
    const auto pair = tree.nearest<2>(inliers[k]);
    products += error(k) * error(pair.found().back().index);
  }
  return products <= kMostCorrelation * consensus.variance * consensus.count();
}

Profile profile_of(const Problem& problem, const Consensus& consensus) {
  constexpr double kTwoLevels = 0.1;  // of along^2; evenly spread points leave 0.9
  constexpr double kAtApex = 0.2;     // of the mean gradient, which grows with the distance from the apex
  const Model& model = consensus.model();
  const Vector3 axis = model.direction();
  Eigen::ArrayXd along(consensus.count());
  Eigen::ArrayXd errors(consensus.count());
  Eigen::ArrayXd gradients(consensus.count());
  for (int k = 0; k < consensus.count(); ++k) {
    const Residual& residual = consensus.residuals[consensus.inliers[k]];
    along[k] = axis.dot(residual.foot.point);
    errors[k] = residual.error;
    gradients[k] = model.gradient(residual.foot.point).norm();
  }
  if (gradients.minCoeff() < kAtApex * gradients.mean()) return Profile::bent;
  // The part of along^2 that no straight profile explains.
  along -= along.mean();
  Eigen::ArrayXd bend = along.square() - along.square().mean();
  bend -= along * (bend * along).sum() / along.square().sum();
  if (std::sqrt(bend.square().mean()) < kTwoLevels * along.square().mean()) return Profile::unseen;
  const double limit = kSignificant * consensus.noise(problem) * std::sqrt(bend.square().sum());
  return std::abs((bend * errors).sum()) < limit ? Profile::straight : Profile::bent;
}

}  // namespace rangeseg::robust
