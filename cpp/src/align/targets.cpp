#include "align/targets.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/cholesky.hpp"

namespace rangeseg::align {
namespace {

/// The surfaces come largest first, and the search grows as the sixth power of their number.
constexpr std::size_t kMostTargets = 24;
/// In radii. A target's center is known to this, and may miss its twin by this beyond its stated error.
constexpr double kLooseness = 0.1;
constexpr double kTargetDeviations = 4;

struct Target {
  int label;
  Vector3 center;
  double radius;
  Matrix<3> covariance;

  [[nodiscard]] double leeway() const {
    return kTargetDeviations * std::sqrt(covariance.trace()) + kLooseness * radius / 2;
  }
};

using Targets = std::vector<Target>;
using Matches = std::vector<std::array<int, 2>>;

Targets targets_of(const Returns& scan) {
  Targets targets;
  for (int k = 0; k < std::ssize(scan.surfaces) && targets.size() < kMostTargets; ++k) {
    const auto* sphere = std::get_if<Sphere>(&scan.surfaces[k].shape);
    if (sphere == nullptr || !sphere->convex) continue;
    const Target target = {k + 1, to_vector(sphere->center) - scan.anchor, sphere->radius,
                           Matrix<4>(sphere->covariance.data()).topLeftCorner<3, 3>()};
    const auto is_piece = [&](const Target& other) { return (other.center - target.center).norm() < other.radius; };
    if (kTargetDeviations * std::sqrt(target.covariance.trace()) < target.radius &&
        std::ranges::none_of(targets, is_piece))
      targets.push_back(target);
  }
  return targets;
}

bool are_alike(const Target& a, const Target& b) { return std::abs(a.radius - b.radius) < a.leeway() + b.leeway(); }

/// Whether a and b lie as c and d do.
bool are_congruent(const Target& a, const Target& b, const Target& c, const Target& d) {
  const double difference = (a.center - b.center).norm() - (c.center - d.center).norm();
  return are_alike(a, c) && are_alike(b, d) &&
         std::abs(difference) < std::hypot(a.leeway() + c.leeway(), b.leeway() + d.leeway());
}

/// From the frame of a triangle to the scan's. Nothing if its corners are within a diameter of one line.
std::optional<Rigid> frame_of(const Target& a, const Target& b, const Target& c) {
  const Vector3 ab = b.center - a.center, ac = c.center - a.center, normal = ab.cross(ac);
  if (normal.norm() < 2 * a.radius * std::max({ab.norm(), ac.norm(), (ac - ab).norm()})) return std::nullopt;
  Matrix<3> axes;
  axes << ab.normalized(), normal.cross(ab).normalized(), normal.normalized();
  return Rigid{axes.cast<float>(), ((a.center + b.center + c.center) / 3).cast<float>()};
}

Vector3 moved(const Rigid& pose, const Target& target) { return pose(target.center.cast<float>()).cast<double>(); }

Matches matches_under(const Rigid& pose, const Targets& from, const Targets& to) {
  Matches matches;
  for (int i = 0; i < std::ssize(from); ++i) {
    const auto twin = std::ranges::find_if(to, [&](const Target& other) {
      return are_alike(from[i], other) &&
             (moved(pose, from[i]) - other.center).norm() < from[i].leeway() + other.leeway();
    });
    if (twin != to.end()) matches.push_back({i, static_cast<int>(twin - to.begin())});
  }
  return matches;
}

/// Least squares on the centers, by their covariances. Misses beyond those widen the result's.
TargetFit fitted(Rigid pose, const Matches& matches, const Targets& from, const Targets& to) {
  constexpr int kSteps = 3;
  constexpr double kRounding = 1e-6;  // In radii: exact spheres state no error.
  const auto count = static_cast<double>(matches.size());
  TargetFit fit = {};
  for (int step = 0; step < kSteps; ++step) {
    Matrix<6> information = Matrix<6>::Zero();
    Vector<6> gradient = Vector<6>::Zero();
    double chi_square = 0, squares = 0;
    const Matrix<3> turn = pose.turn.cast<double>();
    for (const auto& [i, j] : matches) {
      const Vector3 place = moved(pose, from[i]), miss = place - to[j].center;
      const Matrix<3> weight = (turn * from[i].covariance * turn.transpose() + to[j].covariance +
                                square(kRounding * to[j].radius) * Matrix<3>::Identity())
                                   .inverse();
      Matrix<3, 6> rates;
      rates << Matrix<3>::Identity().colwise().cross(place), Matrix<3>::Identity();
      information += rates.transpose() * weight * rates;
      gradient += rates.transpose() * weight * miss;
      chi_square += miss.dot(weight * miss);
      squares += miss.squaredNorm();
    }
    const Cholesky<6> solver(information);
    pose = small_motion(-solver.solve(gradient), Vector3f::Zero()) * pose;
    fit.covariance = solver.inverse() * std::max(1.0, chi_square / (3 * count - 6));
    fit.rms = std::sqrt(squares / count);
  }
  fit.pose = pose;
  for (const auto& [i, j] : matches) {
    fit.labels.push_back({from[i].label, to[j].label});
    fit.ball.center += (from[i].center / count).cast<float>();
    fit.tolerance = std::max(fit.tolerance, static_cast<float>(from[i].leeway() + to[j].leeway()));
  }
  for (const auto& match : matches)
    fit.ball.radius = std::max(fit.ball.radius, (from[match[0]].center.cast<float>() - fit.ball.center).norm());
  return fit;
}

}  // namespace

std::vector<TargetFit> fit_targets(const Returns& source, const Returns& target) {
  const Targets from = targets_of(source), to = targets_of(target);
  std::vector<TargetFit> fits;
  std::set<Matches> met;
  // Among many spheres some three agree by chance, but not half of them.
  std::size_t most = std::max<std::size_t>(3, (std::min(from.size(), to.size()) + 1) / 2);
  const auto complete = [&](std::size_t a, std::size_t b, const Target& p, const Target& q) {
    for (std::size_t c = b + 1; c < from.size(); ++c) {
      for (const Target& r : to) {
        if (!are_congruent(from[a], from[c], p, r) || !are_congruent(from[b], from[c], q, r)) continue;
        const std::optional<Rigid> here = frame_of(from[a], from[b], from[c]), there = frame_of(p, q, r);
        if (!here || !there) continue;
        const Rigid pose = *there * here->inverse();
        const Matches matches = matches_under(pose, from, to);
        if (matches.size() < most || !met.insert(matches).second) continue;
        if (matches.size() > most) fits.clear();
        most = matches.size();
        fits.push_back(fitted(pose, matches, from, to));
      }
    }
  };
  for (std::size_t a = 0; a < from.size(); ++a)
    for (std::size_t b = a + 1; b < from.size(); ++b)
      for (const Target& p : to)
        for (const Target& q : to)
          if (are_congruent(from[a], from[b], p, q)) complete(a, b, p, q);
  return fits;
}

}  // namespace rangeseg::align
