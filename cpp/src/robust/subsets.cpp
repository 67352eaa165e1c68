#include "robust/subsets.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/cholesky.hpp"
#include "base/kd_tree.hpp"
#include "robust/diagnosis.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg::robust {
namespace {

/// The rest may be clutter that lies on the part's surface.
bool holds(const Consensus& whole, const Consensus& part) {
  constexpr double kMost = 0.6;
  Indices common;
  std::ranges::set_intersection(whole.inliers, part.inliers, std::back_inserter(common));
  return static_cast<double>(common.size()) > kMost * part.count();
}

bool is_larger(const Consensus& whole, const Consensus& part) {
  constexpr double kLarger = 1.3;
  return whole.count() > kLarger * part.count();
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
  constexpr std::size_t kProbes = 7;
  constexpr std::size_t kFewestSlender = 3;  // the other probes may fall on clutter
  constexpr std::size_t kFewest = 6;         // in a stretch: twice a parabola's parameters
  constexpr double kSlender = 0.25;          // width over length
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
    if (scatters.size() >= kFewestSlender) return ranked(scatters, scatters.size() / 2);
  }
  return std::nullopt;
}

bool is_section(const Points& points, const Consensus& part, const Consensus& whole) {
  constexpr std::size_t kProbes = 32;
  constexpr double kSteep = 0.5;     // the cosine of 60 degrees
  constexpr double kAcross = 0.966;  // the cosine of 15 degrees
  constexpr double kThin = 0.35;     // noise over width; the average of the two sides of a beam has 0.5
  // A scan line lies on a plane or a wide cone. A band whose normals turn further than a right angle is a short bore.
  constexpr double kMostTurn = 0.45;
  if (!holds(whole, part) || (has_axis(part.model().kind) && unsigned_turn(part) > kMostTurn)) return false;
  // One surface can run along the rays of two scan lines, and then holds as many points as the true one.
  if (!is_larger(whole, part) && !is_two_sheets(part)) return false;
  std::vector<double> cosines;
  for (const Vector3& foot : part.feet(kProbes)) {
    cosines.push_back(
        std::abs(part.model().gradient(foot).normalized().dot(whole.model().gradient(foot).normalized())));
  }
  const double cosine = ranked(cosines, cosines.size() / 2);
  if (cosine > kAcross) return false;
  const double squared_width = principal_axes(scatter(select(points, whole.inliers))).first[1];
  if (whole.variance > square(kThin) * squared_width) return false;
  return cosine < kSteep || scatter_about_curves(select(points, part.inliers));
}

bool is_face(const Points& points, const Problem& problem, const Consensus& part, const Consensus& whole) {
  constexpr int kPerParameter = 4;  // fewer points could fit by chance
  constexpr double kPeak = 3;       // deviations
  // Of the peak, in a band as wide beside it. Beside the crest of a smooth wave there is 0.41.
  constexpr double kMostBeside = 0.15;
  const double noise = part.noise(problem);
  if (part.count() < kPerParameter * freedom(part.model().kind)) return false;
  if (kRougher * noise > std::sqrt(whole.variance) || !is_larger(whole, part) || !holds(whole, part)) return false;
  const auto within = [&](double reach) {
    return indices_where(points.size(), [&](std::size_t i) { return std::abs(part.residuals[i].error) < reach; });
  };
  const Indices peak = within(kPeak * noise);
  if (static_cast<double>(within(2 * kPeak * noise).size()) > (1 + kMostBeside) * static_cast<double>(peak.size()))
    return false;
  // The flattest stretch of a scan line is too short to show that it is one, so take in more of it.
  return !scatter_about_curves(select(points, within(std::max(kPeak * noise, std::sqrt(whole.variance) / 4))));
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
    const auto [spreads, axes] = principal_axes(scatter(around));
    const double least = std::max(spreads[0], 0.0);
    const double noise = std::sqrt(least * kNeighbours / (kNeighbours - freedom(Kind::plane)));
    if (kRougher * noise < residual) out.push_back({Model::plane(probe, axes.col(0)), noise});
  }
  // One place in thirty is that smooth by chance.
  constexpr std::size_t kByChance = 2;
  if (out.size() <= kByChance) out.clear();
  std::ranges::stable_sort(out, {}, &SmoothPlace::noise);
  return out;
}

}  // namespace rangeseg::robust
