#include "robust/consensus.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "base/numbers.hpp"
#include "base/statistics.hpp"
#include "fit/batched_regression.hpp"
#include "fit/final_fit.hpp"
#include "rangeseg/interrupt.hpp"
#include "robust/mixture.hpp"

namespace rangeseg::robust {
namespace {

/// Up to this many points, the noise is too uncertain to set a cut-off, so sets of every size are tried.
constexpr std::size_t kFewPoints = 100;
constexpr int kMostSteps = 30;
/// A step that moves the surface by less than this many of its own standard deviations is the last.
constexpr double kSettled = 0.3;

enum class Progress : std::uint8_t { moving, settled, failed };

class Settler {
 public:
  Settler(const Points& points, const Problem& problem, const Model& start)
      : points_(points), problem_(problem), sizes_(points.size()) {
    state_.estimate.model = start;
    state_.residuals.resize(points.size());
    measure();
  }

  /// For many points.
  std::optional<Consensus> by_cutoff(std::optional<double> guess, double most_noise) {
    // If half are outliers, the first quartile is the inliers' median.
    double noise = guess ? *guess : std::max(problem_.least_noise, ranked(sizes_, sizes_.size() / 4) / kMedianSize);
    for (int step = 0; step < kMostSteps; ++step) {
      if (!std::isfinite(noise)) return std::nullopt;
      const Mixture mixture = mixture_of(sizes_, noise, problem_.least_noise);
      noise = mixture.noise;
      if (noise > most_noise) return std::nullopt;
      admit(mixture.cutoff);
      const double strays = 2 * mixture.cutoff * mixture.background;
      // At the cut-off, inliers are as dense as the background, and both follow the surface.
      state_.widening = 1 / square(1 - std::min(2 * strays / state_.count(), 0.5));
      if (step > 0) distrust_leverage(strays);
      const Progress progress = improve();
      if (progress == Progress::failed) return std::nullopt;
      if (progress == Progress::settled && step > 0) break;
    }
    return std::move(state_);
  }

  /// Whether by_growth() would start from more points than lie within this noise of the surface.
  [[nodiscard]] bool is_minority(double noise) const {
    constexpr double kReach = 6;  // deviations
    return ranked(sizes_, first_size() - 1) > kReach * noise;
  }

  /// For few points: grows the set from the best two fifths, and keeps the likeliest.
  std::optional<Consensus> by_growth() {
    constexpr double kHopeless = 20;  // of evidence
    std::optional<Consensus> best;
    double most = -kInfinity;
    for (std::size_t size = first_size();; ++size) {
      admit(ranked(sizes_, size - 1));
      Progress progress = Progress::moving;
      for (int step = 0; step < kMostSteps && progress == Progress::moving; ++step) progress = improve();
      const double value = progress == Progress::failed ? most : state_.evidence(problem_);
      if (value > most) std::tie(best, most) = std::pair(state_, value);
      if (size >= points_.size()) return best;
      // Past plain outliers, only the whole set can still win.
      if (value < most - kHopeless) size = points_.size() - 1;
    }
  }

 private:
  [[nodiscard]] std::size_t first_size() const {
    constexpr std::size_t kLeastSpare = 3;  // a subset with fewer degrees of freedom would fit by chance
    return std::max(2 * points_.size() / 5, problem_.parameters() + kLeastSpare);
  }

  void measure() {
    InterruptScope::check();
    for (std::size_t i = 0; i < points_.size(); ++i) {
      state_.residuals[i] = residual_of(state_.model(), problem_.sensor, points_[i]);
      sizes_[i] = std::abs(state_.residuals[i].error);
    }
  }

  void admit(double cutoff) {
    cutoff = std::min(cutoff, std::numeric_limits<double>::max());
    state_.inliers = indices_where(sizes_.size(), [&](std::size_t i) { return sizes_[i] <= cutoff; });
    state_.dof = state_.count() - problem_.parameters();
    trust_.assign(state_.inliers.size(), 1);
  }

  /// Some outliers fall within the cut-off by chance. Those that lie where the surface would run on beyond its true
  /// points have great leverage and would hold it there. So that many of the most influential lose weight (Mallows).
  void distrust_leverage(double strays) {
    constexpr double kLargestShare = 0.25;
    if (trust_.size() == points_.size() || trust_.empty()) return;
    const Model& model = state_.model();
    const auto jacobian = model.jacobian(model.point);
    const Matrix<kTerms> spread =
        jacobian.lazyProduct(state_.estimate.covariance).eval().lazyProduct(jacobian.transpose());
    const Matrix<4> flat_spread = spread.bottomRightCorner<4, 4>();
    std::vector<double> leverages(trust_.size());
    std::ranges::transform(state_.inliers, leverages.begin(), [&](std::uint32_t i) {
      const Residual& residual = state_.residuals[i];
      const Terms t = model.terms(residual.foot.point);
      const double variance =
          model.kind == Kind::plane ? t.tail<4>().dot(flat_spread * t.tail<4>()) : t.dot(spread.lazyProduct(t));
      return variance * residual.weight / square(residual.foot.rate);
    });
    const double most_strays = 2 * strays + 4;  // generous, as their count is Poisson and its mean a guess
    const auto suspects = static_cast<std::size_t>(std::min(most_strays, kLargestShare * state_.count()));
    const double usual = ranked(leverages, leverages.size() - 1 - suspects);
    std::ranges::transform(leverages, trust_.begin(),
                           [&](double value) { return value > usual ? square(usual / value) : 1; });
  }

  /// One step of regression on the inliers, shortened if it goes far astray.
  Progress improve() {
    constexpr int kHalvings = 6;
    BatchedRegression batches(state_.model());
    for (std::size_t k = 0; k < trust_.size(); ++k) {
      const Residual& residual = state_.residuals[state_.inliers[k]];
      batches.add(residual.foot, trust_[k] * residual.weight);
    }
    Regression regression = batches.finished();
    double trusted = 0;
    double squares = 0;
    for (int halving = 0; halving <= kHalvings; ++halving, regression.pull /= 2) {
      const std::optional<Estimate> estimate = regression.solve(problem_.held());
      if (!estimate || state_.dof < 0) return Progress::failed;
      state_.estimate = *estimate;
      measure();
      trusted = squares = 0;
      for (std::size_t k = 0; k < trust_.size(); ++k) {
        squares += square(sizes_[state_.inliers[k]]);
        trusted += trust_[k] * square(sizes_[state_.inliers[k]]);
      }
      if (trusted < 2 * regression.chi_square + square(kRounding)) break;
    }
    if (!std::isfinite(squares)) return Progress::failed;
    state_.variance = state_.dof > 0 ? squares / state_.dof : 0;
    const double negligible = square(kSettled) * std::max(state_.variance, square(kRounding * kRounding));
    return std::abs(regression.chi_square - trusted) <= negligible ? Progress::settled : Progress::moving;
  }

  const Points& points_;
  const Problem& problem_;
  /// Of each point's error.
  std::vector<double> sizes_;
  /// A factor on each inlier's weight.
  std::vector<double> trust_;
  Consensus state_;
};

std::optional<Consensus> of_all(const Points& points, const Problem& problem, const Model& start) {
  const std::optional<LeastSquares> best = least_squares(start, points, {}, std::nullopt, problem.held());
  if (!best || best->count < static_cast<double>(points.size())) return std::nullopt;
  Consensus out{best->estimate, {}, indices_where(points.size(), [](std::size_t) { return true; })};
  for (const Vector3& point : points) out.residuals.push_back(residual_of(out.model(), std::nullopt, point));
  out.dof = out.count() - problem.parameters();
  out.variance = out.dof > 0 ? best->chi_square / out.dof : 0;
  return out;
}

}  // namespace

Indices Consensus::outliers() const {
  std::vector<std::uint8_t> held(residuals.size());
  for (const std::uint32_t i : inliers) held[i] = 1;
  return indices_where(held.size(), [&](std::size_t i) { return held[i] == 0; });
}

Points Consensus::feet(std::size_t most) const {
  Points out;
  for (const std::uint32_t i : thinned(inliers, most)) out.push_back(residuals[i].foot.point);
  return out;
}

double Consensus::evidence(const Problem& problem) const {
  std::vector<double> sizes;
  for (const std::uint32_t i : outliers()) {
    if (std::isfinite(residuals[i].error)) sizes.push_back(std::abs(residuals[i].error));
  }
  // A point with no foot counts as a typical outlier.
  sizes.resize(residuals.size() - inliers.size(), sizes.empty() ? 1 : ranked(sizes, sizes.size() / 2));
  // Each parameter is spread over the working unit beforehand, and so explains one point for free.
  const double deviation = noise(problem);
  return gaussian_evidence(dof, square(deviation), deviation) +
         outlier_evidence(sizes, static_cast<double>(residuals.size()), deviation);
}

std::optional<Consensus> settle(const Points& points, const Problem& problem, const Model& start,
                                std::optional<double> noise, double most_noise) {
  if (!problem.outliers) return of_all(points, problem, start);
  Settler settler(points, problem, start);
  const bool few = points.size() <= kFewPoints && !(noise && settler.is_minority(*noise));
  return few ? settler.by_growth() : settler.by_cutoff(noise, most_noise);
}

}  // namespace rangeseg::robust
