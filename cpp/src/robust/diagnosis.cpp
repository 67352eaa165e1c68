#include "robust/diagnosis.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/chi_square.hpp"
#include "fit/normal_equations.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg::robust {
namespace {

/// Standard deviations, for each test here.
constexpr double kSignificant = 3;
constexpr int kCurvature = Model::kCurvature;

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

}  // namespace

bool is_determined(const Points& points, const Problem& problem, const Consensus& consensus) {
  // The information that the inliers give, against what their noise alone would seem to give by scattering them.
  constexpr std::size_t kProbes = 128;
  const Model& model = consensus.model();
  Moments moments;
  std::vector<double> gradients;
  StepMatrix from_noise = StepMatrix::Zero();
  Jacobian jacobian = model.jacobian(model.point);
  if (problem.radius) jacobian.col(kCurvature).setZero();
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
  StepMatrix surplus = project(moments, jacobian, model.kind) - margin * variance * from_noise;
  if (problem.radius) surplus(kCurvature, kCurvature) = 1;
  return invert(surplus, freedom(model.kind)).has_value();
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

std::optional<double> rounding_step(const Consensus& consensus) {
  constexpr double kCoarsest = 0.1;  // of the working unit; planes farther apart are planes of their own
  constexpr int kFewestOnTerrace = 3;
  if (consensus.variance > square(kRounding)) return std::nullopt;
  double step = kCoarsest;
  for (const std::uint32_t i : consensus.outliers()) step = std::min(step, std::abs(consensus.residuals[i].error));
  const auto on_terrace = [&](const Residual& r) {
    return std::abs(std::abs(r.error) - step) < kRounding + 0.01 * step;
  };
  if (step == kCoarsest || std::ranges::count_if(consensus.residuals, on_terrace) < kFewestOnTerrace)
    return std::nullopt;
  return step;
}

double correlation_factor(const Consensus& consensus) {
  constexpr int kParts = Partition::kParts;
  constexpr int kFewestInPart = 4;
  constexpr int kProbes = 8 * kParts;
  if (consensus.count() < kParts * kFewestInPart || consensus.variance == 0) return 1;
  // Parts are cut by the feet, since the points themselves would sort into them by their errors.
  Points feet(std::min(kProbes, consensus.count()));
  for (std::size_t k = 0; k < feet.size(); ++k) {
    feet[k] = consensus.residuals[consensus.inliers[k * consensus.inliers.size() / feet.size()]].foot.point;
  }
  const Partition partition(std::move(feet));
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

}  // namespace rangeseg::robust
