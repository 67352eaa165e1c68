// Random samples give surfaces, the best of which are drawn onto the points by reweighted least squares.
//
// Surfaces are ranked by the mean logarithm of their distances from the points. That needs no threshold, and rewards
// both holding many points and holding them tightly.

#include "robust/search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/statistics.hpp"
#include "fit/batched_regression.hpp"
#include "fit/moment_fitter.hpp"
#include "fit/torus_start.hpp"
#include "rangeseg/interrupt.hpp"
#include "robust/axial.hpp"

namespace rangeseg::robust {
namespace {

/// The search looks at this many points.
constexpr std::size_t kSample = 256;

/// How hard the search works. Of 250 samples of 3, one is clean 999 times in 1000 even with 70% outliers. Larger
/// samples are seldom clean, but are drawn from neighbourhoods, and a nearly clean one is enough.
struct Effort {
  int sample_size;
  int samples;
  std::size_t polished;
};

Effort effort_for(const Problem& problem) {
  if (problem.kind == Kind::plane) return {3, 250, 2};
  if (problem.kind == Kind::sphere) return {4, 400, 4};
  // A quadric through part of a torus need only tell where the torus has few outliers.
  if (!is_quadric(problem.kind)) return {kMaxFreedom, 400, 6};
  if (problem.axis) return {freedom(problem.kind) - 1, 400, 4};
  return {kMaxFreedom, 1500, 16};
}

/// The cylinders and cones that are started afresh from the points of the best quadrics.
constexpr std::size_t kRestarted = 4;
constexpr std::size_t kFinalists = 3;
constexpr int kPolishingSteps = 8;
/// Polishing ends at a step that lowers the mean logarithm by less than this.
constexpr double kLeastGain = 0.01;
/// So that a few exact points, such as one profile of a line scanner, do not outweigh a noisy majority.
constexpr double kFinestDistance = 1e-5;

struct Candidate {
  double cost;
  Model model;
};

void keep_best(std::vector<Candidate>& candidates, std::size_t count) {
  std::ranges::stable_sort(candidates, {}, &Candidate::cost);
  candidates.resize(std::min(count, candidates.size()));
}

std::vector<Model> finalists(std::vector<Candidate> candidates) {
  keep_best(candidates, kFinalists);
  std::vector<Model> out(candidates.size());
  std::ranges::transform(candidates, out.begin(), &Candidate::model);
  return out;
}

class Search {
 public:
  Search(const Points& points, Problem problem)
      : points_(thinned(points, kSample)), problem_(std::move(problem)), columns_(points_.size(), 3) {
    for (int i = 0; i < columns_.rows(); ++i) columns_.row(i) = points_[i].cast<float>();
  }

  [[nodiscard]] std::vector<Model> run() const { return is_quadric(problem_.kind) ? quadrics() : tori(); }

 private:
  [[nodiscard]] std::vector<Model> quadrics() const {
    const bool axial = has_axis(problem_.kind) && !problem_.axis;
    std::vector<Candidate> rough = from_samples();
    std::vector<Candidate> polished;
    const auto add = [&](const std::optional<Model>& model) {
      if (model) polished.push_back(polish(problem_.conformed(*model)));
    };
    const auto fit = [&](const MomentFitter& fitter) {
      if (problem_.axis) return along_known_axis(fitter);
      return axial ? fit_from_any_axis(fitter, problem_.kind) : fitter.fit(problem_.kind);
    };
    const std::optional<Model> of_all = fit(weighted(Eigen::ArrayXd::Ones(columns_.rows())));
    add(of_all);
    if (axial) {
      for (Candidate& quadric : rough) quadric = polish(quadric.model);
      keep_best(rough, rough.size());
    }
    for (std::size_t k = 0; k < rough.size(); ++k) {
      if (!axial) {
        add(rough[k].model);
        continue;
      }
      const MomentFitter fitter = weighted(weights(rough[k].model));
      add(k < kRestarted ? fit(fitter) : fitter.refine(rough[k].model.as(problem_.kind)));
    }
    std::vector<Model> out = finalists(std::move(polished));
    if (of_all && !problem_.outliers) out.insert(out.begin(), problem_.conformed(*of_all));
    return out;
  }

  /// Tori start from all the points, from each rough quadric and the points near it, and again from the best so far.
  [[nodiscard]] std::vector<Model> tori() const {
    std::vector<Candidate> polished;
    const auto add = [&](const Model& model) { polished.push_back(polish(problem_.conformed(model))); };
    const auto near_to = [&](const Model& model) {
      constexpr double kLeastWeight = 0.25;  // at the reach of the weights
      const Eigen::ArrayXd weight = weights(model);
      const Indices near = indices_where(
          points_.size(), [&](std::size_t i) { return weight[static_cast<Eigen::Index>(i)] > kLeastWeight; });
      return select(points_, near);
    };
    const auto restart = [&](const Model& model) {
      const std::vector<Model> starts = torus_starts(near_to(model), problem_.axis);
      if (!starts.empty()) add(starts[0]);
    };
    const std::vector<Model> of_all = torus_starts(points_, problem_.axis);
    for (const Model& start : of_all) add(start);
    for (const Candidate& rough : from_samples()) {
      const Model quadric = polish(rough.model).model;
      restart(quadric);
      const Points near = near_to(quadric);
      add(quadric.held_near(nearest(near, centroid(near), 1)[0]).value_or(quadric));
    }
    for (const Model& torus : finalists(polished)) {
      restart(torus);
      add(torus);
    }
    std::vector<Model> out = finalists(std::move(polished));
    if (!of_all.empty() && !problem_.outliers) out.insert(out.begin(), of_all[0]);
    return out;
  }

  [[nodiscard]] std::optional<Model> along_known_axis(const MomentFitter& fitter) const {
    if (!problem_.axis) return std::nullopt;
    if (!has_axis(problem_.kind)) return Model::plane(fitter.centroid(), *problem_.axis);
    const std::optional<Model> model = revolved(fitter, *problem_.axis, !has_radius(problem_.kind));
    return model ? std::optional(problem_.conformed(*model)) : std::nullopt;
  }

  /// The squares, to first order.
  [[nodiscard]] Eigen::ArrayXf squared_distances(const Model& model) const {
    const Eigen::Matrix3f a = 2 * model.form.cast<float>();
    const Eigen::Vector3f n = model.normal().cast<float>();
    const Eigen::Vector3f at = model.point.cast<float>();
    const auto floor = static_cast<float>(square(std::max(problem_.least_noise, kFinestDistance)));
    const auto far = static_cast<float>(square(kFarthest));
    Eigen::ArrayXf out(columns_.rows());
    if (!is_quadric(model.kind)) {
      for (int i = 0; i < out.size(); ++i) {
        const Model::Expansion f = model.expansion(points_[i]);
        out[i] = std::min(far, static_cast<float>(square(f.value) / f.gradient.squaredNorm()) + floor);
      }
      return out;
    }
    for (int i = 0; i < out.size(); ++i) {
      const float x = columns_(i, 0) - at.x();
      const float y = columns_(i, 1) - at.y();
      const float z = columns_(i, 2) - at.z();
      const float gx = n.x() + a(0, 0) * x + a(0, 1) * y + a(0, 2) * z;
      const float gy = n.y() + a(1, 0) * x + a(1, 1) * y + a(1, 2) * z;
      const float gz = n.z() + a(2, 0) * x + a(2, 1) * y + a(2, 2) * z;
      const float value = (x * (gx + n.x()) + y * (gy + n.y()) + z * (gz + n.z())) / 2;
      const float squared = square(value) / (gx * gx + gy * gy + gz * gz) + floor;
      out[i] = squared < far ? squared : far;
    }
    if (!has_mirror_image(model.kind)) return out;
    for (int i = 0; i < out.size(); ++i) {
      if (!model.is_on_own_sheet(points_[i])) out[i] = std::max(out[i], 1.0F);
    }
    return out;
  }

  [[nodiscard]] Eigen::ArrayXf squared_distances(const Vector3& point) const {
    const Eigen::Vector3f at = point.cast<float>();
    return (columns_.col(0) - at.x()).square() + (columns_.col(1) - at.y()).square() +
           (columns_.col(2) - at.z()).square();
  }

  /// The mean of the natural logarithms of the roots. A float's bits are its logarithm, closely enough.
  static double mean_log(const Eigen::ArrayXf& squares) {
    constexpr double kPerBit = std::numbers::ln2 / 2 / (1U << 23U);
    std::uint64_t sum = 0;
    for (const float value : squares) sum += std::bit_cast<std::uint32_t>(value);
    return kPerBit * static_cast<double>(sum) / static_cast<double>(squares.size());
  }

  /// The squared distance within which a quarter of the points lie, not counting those that any model can meet.
  [[nodiscard]] float core(Eigen::ArrayXf squares, Kind kind) const {
    const auto last = squares.size() - 1;
    const auto rank = std::min(last, freedom(kind) + (last - freedom(kind) + 4) / 4);
    return quantile(std::span(squares.data(), squares.size()), static_cast<double>(rank) / std::max<double>(last, 1));
  }

  [[nodiscard]] Candidate scored(const Model& model) const {
    const Eigen::ArrayXf squares = squared_distances(model);
    return {mean_log(squares.max(core(squares, model.kind))), model};
  }

  /// Geman and McClure's, at a scale that follows the model's own fit.
  [[nodiscard]] Eigen::ArrayXd weights(const Model& model) const {
    constexpr float kReach = 4;  // in core distances: 1.3 deviations of clean points, 2.7 with half outliers
    const Eigen::ArrayXf squares = squared_distances(model);
    return (1 + squares / (square(kReach) * core(squares, model.kind))).inverse().square().cast<double>();
  }

  [[nodiscard]] MomentFitter weighted(const Eigen::ArrayXd& weights) const {
    Eigen::Index heaviest = 0;
    weights.maxCoeff(&heaviest);
    MomentFitter fitter(points_[heaviest], std::nullopt);
    const Eigen::ArrayX3d local = columns_.cast<double>().rowwise() - fitter.origin().array().transpose();
    fitter.moments().add(
        PointColumns<double>{&local(0, 0), &local(0, 1), &local(0, 2), weights.data(), points_.size()});
    return fitter;
  }

  [[nodiscard]] Candidate polish(const Model& start) const {
    InterruptScope::check();
    Candidate best = scored(start);
    for (int step = 0; step < kPolishingSteps; ++step) {
      const Eigen::ArrayXd weight = weights(best.model);
      BatchedRegression batches(best.model);
      for (int i = 0; i < weight.size(); ++i) {
        const Residual residual = residual_of(best.model, std::nullopt, points_[i]);
        batches.add(residual.foot, weight[i] * residual.weight);
      }
      const std::optional<Estimate> estimate =
          batches.finished().solve(start.kind == problem_.kind ? problem_.held() : Held{});
      if (!estimate) break;
      const Candidate next = scored(estimate->model);
      const double gain = best.cost - next.cost;
      if (gain > 0) best = next;
      if (gain < kLeastGain) break;
    }
    return best;
  }

  /// The surface through the first points of `order`: a general quadric for a torus, or where an axis is unknown.
  [[nodiscard]] std::optional<Model> through(std::span<const int> order) const {
    const Vector3& first = points_[order[0]];
    const Vector3 normal = (points_[order[1]] - first).cross(points_[order[2]] - first).normalized();
    if (problem_.kind == Kind::plane && problem_.axis) return Model::plane(first, *problem_.axis);
    if (normal.isZero()) return std::nullopt;
    if (problem_.kind == Kind::plane) return Model::plane(first, normal);
    // Any direction of view makes the fit one linear solve, and the points leave it no choice.
    MomentFitter fitter(first, Vector<4>(normal.x(), normal.y(), normal.z(), 0));
    for (const int i : order) fitter.add(points_[i]);
    if (problem_.axis && is_quadric(problem_.kind)) return along_known_axis(fitter);
    const std::optional<Model> model = fitter.fit(problem_.kind == Kind::sphere ? Kind::sphere : Kind::quadric);
    return model && problem_.kind == Kind::sphere ? problem_.conformed(*model) : model;
  }

  [[nodiscard]] std::vector<Candidate> from_samples() const {
    constexpr int kSamplesPerPool = 10;
    constexpr std::array kPoolParts = {1, 2, 4, 8, 2};
    const int count = static_cast<int>(points_.size());
    const Effort effort = effort_for(problem_);
    std::vector<Candidate> out;
    if (count <= effort.sample_size) return out;
    Random random;
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    int pool = count;
    for (int k = 0; k < effort.samples; ++k) {
      if (k % kSamplesPerPool == 0) {
        // In turn: all the points; the half, quarter and eighth nearest to one of them; and the half nearest to one of
        // the best surfaces so far.
        const int turn = k / kSamplesPerPool % 5;
        const bool guided = turn == 4 && !out.empty();
        pool = std::min(count, std::max(count / kPoolParts[turn], 2 * effort.sample_size));
        keep_best(out, effort.polished);
        const Eigen::ArrayXf apart = guided ? squared_distances(out[random.below(out.size())].model)
                                            : squared_distances(points_[random.below(count)]);
        if (pool < count) std::ranges::nth_element(order, order.begin() + pool, {}, [&](int i) { return apart[i]; });
      }
      for (int i = 0; i < effort.sample_size; ++i) std::swap(order[i], order[i + random.below(pool - i)]);
      if (const std::optional<Model> model = through(std::span(order).first(effort.sample_size))) {
        const double cost = mean_log(squared_distances(*model));
        if (out.size() < effort.polished || cost < out[effort.polished - 1].cost) out.push_back({cost, *model});
      }
    }
    keep_best(out, effort.polished);
    return out;
  }

  Points points_;
  Problem problem_;
  Eigen::ArrayX3f columns_;
};

}  // namespace

std::vector<Model> search(const Points& points, const Problem& problem) { return Search(points, problem).run(); }

}  // namespace rangeseg::robust
