#include "robust/consensus.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "rangeseg/interrupt.hpp"

namespace rangeseg::robust {
namespace {

/// Up to this many points, the noise is too uncertain to set a cut-off, so sets of every size are tried.
constexpr std::size_t kFewPoints = 100;
constexpr int kMostSteps = 30;
/// A step that moves the surface by less than this many of its own standard deviations is the last.
constexpr double kSettled = 0.1;
constexpr double kRootTwoPi = std::numbers::sqrt2 / std::numbers::inv_sqrtpi;

/// Gaussian errors over an even background of outliers.
struct Mixture {
  double noise;
  /// The error at which the two are equally likely.
  double cutoff;
  /// Outliers for each unit of error.
  double background;
};

/// The band beside the peak tells the background, which is then taken out of the peak.
Mixture mixture_of(const std::vector<double>& sizes, double noise, double least_noise) {
  constexpr double kPeak = 3;           // deviations; the band runs from there to twice as far
  constexpr double kTail = 0.0027;      // the share of a Gaussian beyond the peak
  constexpr double kKept = 0.9733;      // and the variance of the rest
  constexpr double kLeastCutoff = 2.5;  // deviations
  constexpr double kConverged = 0.01;
  double peak = 0;
  double band = 0;
  for (int step = 0; step < kMostSteps; ++step) {
    const double edge = kPeak * noise;
    double squares = peak = band = 0;
    for (const double size : sizes) {
      peak += size <= edge ? 1 : 0;
      squares += size <= edge ? square(size) : 0;
      band += size > edge && size <= 2 * edge ? 1 : 0;
    }
    band = std::clamp(band - kTail * peak, 0.0, peak / 2);
    // The floor of a quarter keeps a lumpy background from swallowing the peak.
    const double own = std::max(squares - band * square(edge) / 3, squares / 4);
    const double before = std::exchange(noise, std::max(least_noise, std::sqrt(own / (peak - band) / kKept)));
    if (!(std::abs(noise - before) > kConverged * before)) break;
  }
  constexpr double kUnseen = 0.05;  // outliers in an empty band: sets the cut-off so that few clean sets lose a point
  const double background = (band + kUnseen) / (2 * kPeak * noise);
  const double odds = (peak - band) / (kRootTwoPi * noise * background);
  return {noise, noise * std::sqrt(std::max(2 * std::log(odds), square(kLeastCutoff))), background};
}

/// Outliers follow the likelier of a Gaussian and a Cauchy distribution, as wide as they are but well wider than noise.
double outlier_evidence(const std::vector<double>& sizes, double noise) {
  constexpr double kLeastWidth = 6;  // deviations
  const auto count = static_cast<double>(sizes.size());
  const double width = std::max(kLeastWidth * noise, ranked(sizes, sizes.size() / 2));
  double cauchy = 0;
  double squares = 0;
  for (const double size : sizes) {
    cauchy -= std::log(std::numbers::pi * (width + square(size) / width));
    squares += square(size);
  }
  const double spread = std::max(kLeastWidth * noise, std::sqrt(squares / count));
  return std::max(cauchy, -count * std::log(kRootTwoPi * spread) - squares / (2 * square(spread)));
}

class Settler {
 public:
  Settler(const Points& points, const Problem& problem, const Model& start)
      : points_(points), problem_(problem), trust_(points.size(), 1) {
    state_.estimate.model = start;
    state_.inliers.resize(points.size());
    state_.residuals.resize(points.size());
    measure();
  }

  /// For many points.
  std::optional<Consensus> by_cutoff(std::optional<double> guess) {
    constexpr double kFirstQuartile =
        0.6745;  // of the errors' sizes, with half outliers; else the guess is low, which is safer
    double noise =
        guess ? *guess : std::max(problem_.least_noise, ranked(sizes(), points_.size() / 4) / kFirstQuartile);
    for (int step = 0; step < kMostSteps; ++step) {
      if (!std::isfinite(noise)) return std::nullopt;
      const Mixture mixture = mixture_of(sizes(), noise, problem_.least_noise);
      noise = mixture.noise;
      admit(mixture.cutoff);
      // At the cut-off, inliers are as dense as the background.
      const double following = 4 * mixture.cutoff * mixture.background / state_.count;
      state_.widening = 1 / square(1 - std::min(following, 0.5));
      if (step > 0) distrust_leverage(2 * mixture.cutoff * mixture.background);
      const std::optional<bool> settled = improve();
      if (!settled) return std::nullopt;
      if (*settled && step > 0) break;
    }
    weigh();
    return std::move(state_);
  }

  /// For few points: grows the set from the best half, and keeps the likeliest.
  std::optional<Consensus> by_growth() {
    const std::size_t all = points_.size();
    std::optional<Consensus> best;
    // A subset must leave a few degrees of freedom, or it would fit by chance.
    constexpr std::size_t kLeastSpare = 3;
    std::size_t size = std::max(2 * all / 5, problem_.parameters() + kLeastSpare);
    for (;; size += 1 + size / 32) {
      admit(ranked(sizes(), size - 1));
      std::optional<bool> settled = false;
      for (int step = 0; step < kMostSteps && settled == false; ++step) settled = improve();
      if (settled) {
        weigh();
        if (!best || state_.evidence > best->evidence) best = state_;
      }
      if (size >= all) return best;
    }
  }

 private:
  [[nodiscard]] std::vector<double> sizes() const {
    std::vector<double> out(points_.size());
    std::ranges::transform(state_.residuals, out.begin(), [](const Residual& r) { return std::abs(r.error); });
    return out;
  }

  void measure() {
    InterruptScope::check();
    for (std::size_t i = 0; i < points_.size(); ++i) {
      state_.residuals[i] = residual_of(state_.model(), problem_.sensor, points_[i]);
    }
  }

  void admit(double cutoff) {
    std::ranges::transform(state_.residuals, state_.inliers.begin(),
                           [&](const Residual& r) { return std::isfinite(r.error) && std::abs(r.error) <= cutoff; });
    state_.count = static_cast<int>(std::ranges::count(state_.inliers, 1));
    state_.dof = state_.count - problem_.parameters();
  }

  /// Some outliers fall within the cut-off by chance. Those that lie where the surface would run on beyond its true
  /// points have great leverage and would hold it there. So that many of the most influential lose weight (Mallows).
  void distrust_leverage(double strays) {
    constexpr double kFewestStrays = 0.5;
    constexpr double kMargin = 2;
    constexpr double kLargestShare = 0.25;
    std::ranges::fill(trust_, 1);
    if (strays < kFewestStrays) return;
    const Model& model = state_.model();
    const auto jacobian = model.jacobian(model.point);
    const Matrix<kTerms> spread =
        jacobian.lazyProduct(state_.estimate.covariance).eval().lazyProduct(jacobian.transpose());
    std::vector<double> leverages(points_.size());
    for (std::size_t i = 0; i < points_.size(); ++i) {
      if (state_.inliers[i] == 0) continue;
      const Residual& residual = state_.residuals[i];
      const Terms terms = terms_of(residual.foot.point - model.point);
      leverages[i] = terms.dot(spread.lazyProduct(terms)) * residual.weight / square(residual.foot.rate);
    }
    const auto suspects = static_cast<std::size_t>(std::min(kMargin * strays + 1, kLargestShare * state_.count));
    const double usual = ranked(leverages, points_.size() - 1 - suspects);
    for (std::size_t i = 0; i < points_.size(); ++i) {
      if (leverages[i] > usual) trust_[i] = square(usual / leverages[i]);
    }
  }

  /// Of the inliers' errors.
  [[nodiscard]] double sum_of_squares(bool by_trust) const {
    double sum = 0;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      if (state_.inliers[i] != 0) sum += square(state_.residuals[i].error) * (by_trust ? trust_[i] : 1);
    }
    return sum;
  }

  /// One step of regression on the inliers, shortened until it helps. Whether it was the last; nothing if it failed.
  std::optional<bool> improve() {
    constexpr int kHalvings = 6;
    Regression regression{state_.model()};
    for (std::size_t i = 0; i < points_.size(); ++i) {
      if (state_.inliers[i] != 0) regression.add(state_.residuals[i].foot, trust_[i] * state_.residuals[i].weight);
    }
    const double before = regression.chi_square;
    for (int halving = 0; halving <= kHalvings; ++halving, regression.pull /= 2) {
      const std::optional<Estimate> estimate = regression.solve(problem_.radius.has_value());
      if (!estimate || state_.dof < 0) return std::nullopt;
      state_.estimate = *estimate;
      measure();
      if (sum_of_squares(true) < 2 * before + square(kRounding)) break;
    }
    const double after = sum_of_squares(true);
    if (!std::isfinite(after)) return std::nullopt;
    state_.variance = state_.dof > 0 ? sum_of_squares(false) / state_.dof : 0;
    return std::abs(before - after) <= square(kSettled) * std::max(state_.variance, square(kRounding * kRounding));
  }

  /// Sets the evidence. Each parameter is spread over the unit length beforehand, and so explains one point for free.
  void weigh() {
    const double noise = state_.noise(problem_);
    const auto all = static_cast<double>(points_.size());
    const double outliers = all - state_.count;
    state_.evidence = -state_.dof * (std::log(kRootTwoPi * noise) + std::max(state_.variance / square(noise), 1.0) / 2);
    if (outliers == 0) return;
    std::vector<double> far;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const double error = std::abs(state_.residuals[i].error);
      if (state_.inliers[i] == 0) far.push_back(std::isfinite(error) ? error : 1);
    }
    state_.evidence += outlier_evidence(far, noise);
    // Which points they are must be told as well.
    state_.evidence += outliers * std::log(outliers / all) + state_.count * std::log(state_.count / all);
  }

  const Points& points_;
  const Problem& problem_;
  /// A factor on each point's weight.
  std::vector<double> trust_;
  Consensus state_;
};

}  // namespace

std::optional<Consensus> settle(const Points& points, const Problem& problem, const Model& start,
                                std::optional<double> noise) {
  Settler settler(points, problem, start);
  return points.size() <= kFewPoints ? settler.by_growth() : settler.by_cutoff(noise);
}

Points select(const Points& points, const Consensus& consensus, bool inliers) {
  Points out;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if ((consensus.inliers[i] != 0) == inliers) out.push_back(points[i]);
  }
  return out;
}

Vector3 centroid(const Points& points) {
  return std::accumulate(points.begin(), points.end(), Vector3::Zero().eval()) / static_cast<double>(points.size());
}

}  // namespace rangeseg::robust
