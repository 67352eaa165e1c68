#include "sources/cloud/cloud_errors.hpp"

#include <algorithm>
#include <array>

#include "base/cholesky.hpp"
#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "robust/cloud.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg {
namespace {

constexpr int kQuadraticTerms = 6;

/// What the points of a flat patch leave of a quadratic, as variances in units of its noise.
struct Flat {
  /// Of a point about the mean of its cell.
  double within;
  /// Of the cells' means, beyond what white noise gives them.
  double of_cells;
  /// The same of columns through the patch. Where noise is wider than a cell, the cells lie one above another and their
  /// means differ though the noise is white. Those of columns do not.
  double of_columns;
  double column_points;
  double points;
};

/// Residuals in groups.
class Spread {
 public:
  explicit Spread(std::size_t groups) : sums_(groups, 0), counts_(groups, 0) {}

  void add(std::size_t group, double residual) {
    sums_[group] += residual;
    ++counts_[group];
    squares_ += square(residual);
    ++points_;
  }
  [[nodiscard]] double group_size() const { return points_ / groups(); }
  [[nodiscard]] double within() const { return (squares_ - of_means()) / (points_ - groups()); }
  /// The variance that the points of a group share. The quadratic has taken six of the means.
  [[nodiscard]] double shared() const {
    return (of_means() / std::max(1.0, groups() - kQuadraticTerms) - within()) / group_size();
  }

 private:
  [[nodiscard]] double groups() const {
    return static_cast<double>(std::ranges::count_if(counts_, [](int n) { return n > 0; }));
  }
  [[nodiscard]] double of_means() const {
    double total = 0;
    for (std::size_t k = 0; k < sums_.size(); ++k) total += counts_[k] > 0 ? square(sums_[k]) / counts_[k] : 0;
    return total;
  }

  std::vector<double> sums_;
  std::vector<int> counts_;
  double squares_ = 0;
  double points_ = 0;
};

Flat flat_of(const CloudSamples& samples, const CloudPatch& patch) {
  constexpr std::size_t kSide = 4;  // Columns, each way.
  const CellTree& tree = samples.tree;
  robust::Points points;
  std::vector<int> cells;
  for (int cell = patch.first_cell; cell < patch.end_cell; ++cell) {
    if (count(tree.usable[cell]) < CellTree::kFewestPoints) continue;
    each_lane(tree.usable[cell], [&](int lane) { points.emplace_back(tree.cells[cell][lane].cast<double>()); });
    cells.resize(points.size(), cell - patch.first_cell);
  }
  const Vector3 middle = robust::centroid(points);
  const auto [variances, axes] = principal_axes(robust::scatter(points));
  // Even points lie within sqrt(3) deviations.
  const Vector3 units(samples.sigma[patch.first_cell], std::sqrt(12 * variances[1]) / kSide,
                      std::sqrt(12 * variances[2]) / kSide);
  const Matrix<3> to_local = units.cwiseInverse().asDiagonal() * axes.transpose();
  const auto terms = [](const Vector3& p) {
    return Vector<kQuadraticTerms>(1, p[1], p[2], square(p[1]), p[1] * p[2], square(p[2]));
  };
  Matrix<kQuadraticTerms> products = Matrix<kQuadraticTerms>::Zero();
  Vector<kQuadraticTerms> pull = Vector<kQuadraticTerms>::Zero();
  for (Vector3& point : points) {
    point = to_local * (point - middle);
    products += terms(point).lazyProduct(terms(point).transpose());
    pull += point[0] * terms(point);
  }
  const Vector<kQuadraticTerms> bend = Cholesky<kQuadraticTerms>(products).solve(pull);
  const auto column = [](double place) {
    return static_cast<std::size_t>(std::clamp(place + kSide / 2.0, 0.0, kSide - 1.0));
  };
  Spread by_cell(patch.cells());
  Spread by_column(kSide * kSide);
  for (std::size_t k = 0; k < points.size(); ++k) {
    const double residual = points[k][0] - bend.dot(terms(points[k]));
    by_cell.add(cells[k], residual);
    by_column.add(kSide * column(points[k][1]) + column(points[k][2]), residual);
  }
  return {by_cell.within(), by_cell.shared(), by_column.shared(), by_column.group_size(), patch.points};
}

/// A sample of the flat patches that have so many points; none if they are too few to speak for the cloud.
std::vector<Flat> flats_of(const CloudSamples& samples, float points, int threads) {
  constexpr float kThickest = 1.6F;  // Deviations.
  constexpr std::size_t kFewest = 3;
  constexpr double kEnoughPoints = 20000;
  Patches patches = smallest(samples.patches, [&](const CloudPatch& patch) {
    return patch.points > points && patch.is_noisy && patch.is_surface() &&
           patch.thickness < kThickest * samples.sigma[patch.first_cell];
  });
  if (patches.size() < kFewest) return {};
  const double each = total(patches, &CloudPatch::points) / static_cast<double>(patches.size());
  patches = sample_of(patches, kFewest + static_cast<std::size_t>(kEnoughPoints / each));
  std::vector<Flat> flats(patches.size());
  parallel_for(threads, static_cast<int>(flats.size()), [&](int k) { flats[k] = flat_of(samples, patches[k]); });
  return flats;
}

/// The median of a variance that may be none; 0 unless it stands clear of chance, by the share of the flats that show
/// it.
template <class Measure>
double shown_by(const std::vector<Flat>& flats, const Measure& measure) {
  const auto size = static_cast<double>(flats.size());
  const auto showing =
      static_cast<double>(std::ranges::count_if(flats, [&](const Flat& flat) { return measure(flat) > 0; }));
  return 2 * showing - size > std::sqrt(size) ? median_of(flats, measure).value_or(0) : 0;
}

double usual_sigma(const CloudSamples& samples) {
  constexpr std::size_t kEnough = 1000;
  std::vector<float> sigmas = sample_of(samples.sigma, kEnough);
  return quantile<float>(sigmas, 0.4);
}

}  // namespace

ErrorModel measure_errors(const CloudSamples& samples, int threads) {
  constexpr float kNarrow = 200;  // Points: a dozen for each column, and twice the cells that the quadratic takes.
  constexpr float kWide = 1600;
  // Views and scan lines run on from place to place, so this share of what a narrow flat shows is slow too.
  constexpr double kLasting = 0.3;
  ErrorModel errors;
  errors.rounded = square(samples.step / usual_sigma(samples)) / 12;
  const std::vector<Flat> narrow = flats_of(samples, kNarrow, threads);
  // Where no noise dithers it, rounding moves whole cells.
  const double of_cells =
      std::max(errors.undithered(), shown_by(narrow, [](const Flat& flat) { return flat.of_cells; }));
  // Together they are at least the thickness of the patches, or its floor.
  constexpr double kLeastWithin = 0.25;
  errors.within =
      std::max({shown_by(narrow, [](const Flat& flat) { return flat.within; }), 1 - of_cells, kLeastWithin});
  errors.between = errors.within / kCellPixels + of_cells;
  errors.power =
      errors.total() + shown_by(narrow, [](const Flat& flat) { return flat.of_columns * flat.column_points; });
  const auto slow = [](const Flat& flat) { return flat.of_columns / std::sqrt(flat.points / ErrorModel::kSlowPoints); };
  errors.sill = errors.slow = std::max(kLasting * shown_by(narrow, [](const Flat& flat) { return flat.of_columns; }),
                                       shown_by(flats_of(samples, kWide, threads), slow));
  return errors;
}

NoiseModel report(const CloudSamples& samples, const ErrorModel& errors) {
  const double unit = usual_sigma(samples) * samples.tree.placement.scale;
  return {.sigma = unit * std::sqrt(errors.total()),
          .quantum = samples.step * samples.tree.placement.scale,
          .correlation = errors.correlation(),
          .warp = unit * std::sqrt(errors.slow),
          .drift = unit * std::sqrt(errors.sill)};
}

}  // namespace rangeseg
