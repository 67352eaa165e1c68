#include "robust/subsets.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/cholesky.hpp"
#include "base/kd_tree.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg::robust {
namespace {

/// An average leaves at least this many times the residuals of its faces.
constexpr double kRougher = 2;

bool holds(const Consensus& whole, const Consensus& part) {
  constexpr double kMost = 0.8;
  constexpr double kLarger = 1.3;
  Indices common;
  std::ranges::set_intersection(whole.inliers, part.inliers, std::back_inserter(common));
  return static_cast<double>(common.size()) > kMost * part.count() && whole.count() > kLarger * part.count();
}

/// The square of the points' width over their length, if that is small; about 1 / 4 for a disc.
double squared_aspect(const Points& points) {
  const Matrix<3> spread = scatter(points);
  return (1 - spread.squaredNorm() / square(spread.trace())) / 2;
}

/// The standard deviation of points about a parabola along their length.
double scatter_about_parabola(const Points& points) {
  const Matrix<3> axes = principal_axes(scatter(points)).second;
  const Vector3 middle = centroid(points);
  Matrix<3> information = Matrix<3>::Zero();
  Vector3 pull = Vector3::Zero();
  double squares = 0;
  for (const Vector3& point : points) {
    const Vector3 local = axes.transpose() * (point - middle);
    const Vector3 terms(1, local.z(), square(local.z()));
    information += terms * terms.transpose();
    pull += local.y() * terms;
    squares += square(local.y());
  }
  const Cholesky<3> factors(information);
  if (factors.succeeded()) squares -= pull.dot(factors.solve(pull));
  return std::sqrt(std::max(squares, 0.0) / static_cast<double>(points.size() - 3));
}

}  // namespace

std::optional<double> scatter_about_curves(const Points& points) {
  constexpr std::size_t kSample = 128;
  constexpr std::size_t kProbes = 5;
  constexpr std::size_t kFewest = 6;  // in a stretch: twice a parabola's parameters
  constexpr double kSlender = 0.25;   // width over length
  if (points.size() < kFewest) return std::nullopt;
  const Points sample = thinned(points, kSample);
  const Points probes = thinned(sample, kProbes);
  // A ring is slender over an eighth of its points, and a short, noisy line only over half.
  for (const std::size_t parts : {8, 4, 2}) {
    std::vector<double> scatters;
    for (const Vector3& probe : probes) {
      const Points stretch = nearest(sample, probe, std::max(kFewest, sample.size() / parts));
      if (squared_aspect(stretch) < square(kSlender)) scatters.push_back(scatter_about_parabola(stretch));
    }
    if (2 * scatters.size() > probes.size()) return ranked(scatters, scatters.size() / 2);
  }
  return std::nullopt;
}

bool is_section(const Points& points, const Consensus& part, const Consensus& whole) {
  constexpr std::size_t kProbes = 32;
  constexpr double kAcross = 0.966;  // the cosine of 15 degrees
  constexpr double kThin = 0.35;     // noise over width; the average of the two sides of a beam has 0.5
  if (!holds(whole, part)) return false;
  std::vector<double> cosines;
  for (const Vector3& foot : part.feet(kProbes)) {
    cosines.push_back(
        std::abs(part.model().gradient(foot).normalized().dot(whole.model().gradient(foot).normalized())));
  }
  const double squared_width = principal_axes(scatter(select(points, whole.inliers))).first[1];
  return ranked(cosines, cosines.size() / 2) < kAcross && whole.variance < square(kThin) * squared_width;
}

bool is_face(const Points& points, const Problem& problem, const Consensus& part, const Consensus& whole) {
  constexpr int kPerParameter = 4;  // fewer points could fit by chance
  constexpr double kPeak = 3;       // deviations
  // Of the peak, in a band as wide beside it. Beside the crest of a smooth wave there is 0.41.
  constexpr double kMostBeside = 0.15;
  const double noise = part.noise(problem);
  if (part.count() < kPerParameter * freedom(part.model().kind)) return false;
  if (kRougher * noise > std::sqrt(whole.variance) || !holds(whole, part)) return false;
  const auto within = [&](double reach) {
    const auto is_near = [&](const Residual& residual) { return std::abs(residual.error) < reach; };
    return static_cast<double>(std::ranges::count_if(part.residuals, is_near));
  };
  return within(2 * kPeak * noise) < (1 + kMostBeside) * within(kPeak * noise) &&
         !scatter_about_curves(select(points, part.inliers));
}

std::vector<SmoothPlace> smooth_places(const Points& inliers, double residual) {
  constexpr std::size_t kProbes = 16;
  constexpr std::size_t kNeighbours = 10;
  std::vector<SmoothPlace> out;
  if (inliers.size() < 2 * kNeighbours) return out;
  for (const Vector3& probe : thinned(inliers, kProbes)) {
    NearestSet<kNeighbours> set;
    for (std::uint32_t i = 0; i < inliers.size(); ++i) set.offer(i, (inliers[i] - probe).squaredNorm());
    std::array<Vector3, kNeighbours> around;
    std::ranges::transform(set.found(), around.begin(), [&](const Neighbour& n) { return inliers[n.index]; });
    const double least = std::max(principal_axes(scatter(around)).first[0], 0.0);
    const double noise = std::sqrt(least * kNeighbours / (kNeighbours - freedom(Kind::plane)));
    if (kRougher * noise < residual) out.push_back({probe, noise});
  }
  // One place in thirty is that smooth by chance.
  constexpr std::size_t kByChance = 2;
  if (out.size() <= kByChance) out.clear();
  std::ranges::stable_sort(out, {}, &SmoothPlace::noise);
  return out;
}

}  // namespace rangeseg::robust
