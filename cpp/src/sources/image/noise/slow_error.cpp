#include "sources/image/noise/slow_error.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "base/cholesky.hpp"
#include "base/statistics.hpp"
#include "sources/image/noise/noise_law.hpp"

namespace rangeseg {
namespace {

/// An area shows the slow error once it is some 80 pixels wide.
constexpr double kFewestPixels = 6000;
constexpr std::size_t kFewestBlocks = 16;
/// Neighbouring blocks of one area differ by less than this many deviations, so an edge or a ledge ends it.
constexpr double kStep = 4;
/// Slow error is of the order of a pixel's noise. What strays by more than this many times that is shape.
constexpr double kMostOverNoise = 5;

/// Weighted least squares of the blocks' w on some terms.
template <int Size>
struct Trend {
  void add(const Vector<Size>& terms, double w, double weight) {
    normal += weight * terms * terms.transpose();
    pull += weight * w * terms;
  }
  [[nodiscard]] Vector<Size> solve() const {
    const Cholesky<Size> factors(normal);
    return factors.succeeded() ? factors.solve(pull) : Vector<Size>::Zero();
  }

  Matrix<Size> normal = Matrix<Size>::Zero();
  Vector<Size> pull = Vector<Size>::Zero();
};

/// The means of squares of samples, with the unit of variance at each.
struct Blocks {
  const Summary& summary;
  /// NaN where there is an edge.
  std::vector<float> w;
  std::vector<float> variance;
  /// Of samples.
  int side;
  /// The variance that noise gives a mean.
  double noise;
};

/// Blocks of 4 x 4 cells; or the cells themselves, if they are that wide in the image.
Blocks blocks_of(const Grid& grid, std::span<const float> smooth_w, std::span<const float> variance,
                 const Summary& blocks, const ErrorModel& errors) {
  if (grid.step >= kCellSide)
    return {
        grid.cells, {smooth_w.begin(), smooth_w.end()}, {variance.begin(), variance.end()}, kCellSide, errors.between};
  // Blur spreads a share of the power beyond a block: the mean lag of its correlation, over the block's side.
  const double kept = square(1 - 2 * std::numbers::inv_sqrtpi * errors.blur / kCellPixels);
  const double noise = kept * errors.power / square(kCellPixels) + (errors.lines[0] + errors.lines[1]) / kCellPixels;
  Blocks result = {blocks, blocks.w, std::vector<float>(blocks.w.size()), kCellPixels, noise};
  const double limit = kRough * errors.between;
  for (int row = 0; row < blocks.lattice.rows; ++row) {
    for (int column = 0; column < blocks.lattice.columns; ++column) {
      const int block = blocks.lattice.at(row, column);
      result.variance[block] = variance[grid.middle_of_block(row, column)];
      if (!(blocks.roughness[block] <= limit * result.variance[block])) result.w[block] = kNothing;
    }
  }
  return result;
}

class Survey {
 public:
  Survey(const Grid& grid, const Blocks& blocks, const ErrorModel& errors)
      : blocks_(blocks.summary),
        w_(blocks.w),
        variance_(blocks.variance),
        z_is_one_(grid.z_is_one),
        noise_(blocks.noise),
        step_(square(kStep) * std::max(noise_, errors.between / (blocks.side == kCellSide ? 1 : 3))),
        stray_(square(kMostOverNoise) * errors.total()),
        area_of_(blocks_.lattice.size(), 0) {}

  /// The blocks that follow a plane from the one at `seed` and its neighbours; none if those are not flat.
  std::vector<int> flat_area(int seed) {
    const int stride = blocks_.lattice.stride();
    std::vector<int> area;
    for (const int row : {-stride, 0, stride}) {
      for (const int block : {seed + row - 1, seed + row, seed + row + 1}) {
        if (!is_open(block)) return {};
        area.push_back(block);
      }
    }
    Trend<3> trend;
    for (const int block : area) trend.add(ray(block), w_[block], 1 / variance_[block]);
    plane_ = trend.solve();
    const auto is_off = [&](int block) { return square(residual(block)) > step_ * variance_[block]; };
    if (std::ranges::any_of(area, is_off)) return {};
    ++areas_;
    for (const int block : area) area_of_[block] = areas_;
    for (std::size_t next = 0, fitted = area.size(); next < area.size(); ++next) {
      const double here = residual(area[next]);
      for (const int side : blocks_.lattice.sides()) {
        const int block = area[next] + side;
        if (!is_open(block)) continue;
        const double there = residual(block);
        const double unit = variance_[block];
        if (square(there - here) > 2 * step_ * unit || square(there) > stray_ * unit) continue;
        area_of_[block] = areas_;
        area.push_back(block);
        trend.add(ray(block), w_[block], 1 / unit);
      }
      if (area.size() * 2 > fitted * 3 || next + 1 == area.size()) {
        plane_ = trend.solve();
        fitted = area.size();
      }
    }
    return area;
  }

  /// Fits the last area's plane again without the blocks that it has picked up from other surfaces.
  void refit(const std::vector<int>& area) {
    constexpr double kReach = 2.5;  // Deviations.
    const auto squared = [&](int block) { return static_cast<float>(square(residual(block)) / variance_[block]); };
    for (int round = 0; round < 2; ++round) {
      std::vector<float> squares(area.size());
      std::ranges::transform(area, squares.begin(), squared);
      const double limit = square(kReach) * std::max(noise_, mean_of_squares(squares));
      Trend<3> trend;
      for (const int block : area) {
        if (squared(block) <= limit) trend.add(ray(block), w_[block], 1 / variance_[block]);
      }
      plane_ = trend.solve();
    }
  }

  /// What the last area shows about its plane beyond the modelled noise.
  struct Excess {
    /// The variance that neighbouring blocks share.
    double slow = 0;
    /// The rest, as a share of the modelled variance of a block's mean.
    double unshared = 0;
  };

  [[nodiscard]] Excess excess(const std::vector<int>& area) const {
    // A quadratic would take up a true gentle curve whole, but of slow error only a part.
    constexpr double kMostQuadratic = 5;
    constexpr std::size_t kEnough = 300;
    const Vector3 ahead = ray(area.front());
    const Vector3 right = z_is_one_ ? Vector3::UnitX() : ahead.unitOrthogonal();
    const Vector3 down = z_is_one_ ? Vector3::UnitY() : ahead.cross(right);
    const auto terms = [&](int block) {
      const double x = right.dot(ray(block) - ahead), y = down.dot(ray(block) - ahead);
      return Vector<6>(x * x, x * y, y * y, x, y, 1);
    };
    const std::size_t stride = area.size() / kEnough | 1U;
    Trend<6> trend;
    for (std::size_t k = 0; k < area.size(); k += stride)
      trend.add(terms(area[k]), residual(area[k]), 1 / variance_[area[k]]);
    const Vector<6> bowl = trend.solve();
    std::vector<float> about_plane, about_bowl, apart;
    for (std::size_t k = 0; k < area.size(); k += stride) {
      const int block = area[k];
      about_plane.push_back(static_cast<float>(square(residual(block)) / variance_[block]));
      about_bowl.push_back(static_cast<float>(square(residual(block) - bowl.dot(terms(block))) / variance_[block]));
      // Blocks that touch only at a corner share no blur and no line.
      for (const int corner : {block + blocks_.lattice.stride() - 1, block + blocks_.lattice.stride() + 1}) {
        if (area_of_[corner] == areas_)
          apart.push_back(static_cast<float>(square(residual(block) - residual(corner)) / 2 / variance_[block]));
      }
    }
    if (apart.empty()) return {};
    const double strayed = mean_of_squares(about_plane);
    const double local = mean_of_squares(apart);
    // Slow error shows as what blocks share with their neighbours. It fades in beyond chance.
    constexpr double kDeviations = 2.5;
    const double chance = kDeviations * local / std::sqrt(about_plane.size());
    const double shared = strayed - local <= chance ? 0 : 1 - square(chance / (strayed - local));
    const double noise = std::min(noise_, local);
    const double slow = std::min(kMostQuadratic * (mean_of_squares(about_bowl) - noise), strayed - noise);
    return {.slow = shared * std::max(0.0, slow), .unshared = (1 - shared) * (std::min(local, strayed) / noise_ - 1)};
  }

 private:
  [[nodiscard]] bool is_open(int block) const { return area_of_[block] == 0 && !std::isnan(w_[block]); }
  [[nodiscard]] Vector3 ray(int block) const {
    return {blocks_.x[block], blocks_.y[block], z_is_one_ ? 1 : blocks_.z[block]};
  }
  [[nodiscard]] double residual(int block) const { return w_[block] - plane_.dot(ray(block)); }

  const Summary& blocks_;
  std::span<const float> w_;
  std::span<const float> variance_;
  bool z_is_one_;
  /// The variance of a block's mean.
  double noise_;
  double step_;
  double stray_;
  /// Numbered from 1.
  std::vector<int> area_of_;
  int areas_ = 0;
  Vector3 plane_ = Vector3::Zero();
};

}  // namespace

std::optional<SlowError> measure_slow_error(const Grid& grid, std::span<const float> smooth_w,
                                            std::span<const float> variance, const Summary& blocks,
                                            const ErrorModel& errors) {
  const Blocks means = blocks_of(grid, smooth_w, variance, blocks, errors);
  const Lattice& lattice = means.summary.lattice;
  Survey survey(grid, means, errors);
  double deviations = 0;
  double unshared = 0;
  double total = 0;
  double widest = 0;
  for (int row = 1; row + 1 < lattice.rows; ++row) {
    for (int column = 1; column + 1 < lattice.columns; ++column) {
      const std::vector<int> area = survey.flat_area(lattice.at(row, column));
      const double samples = static_cast<double>(area.size()) * square(means.side);
      if (area.size() < kFewestBlocks || samples * square(grid.step) < kFewestPixels) continue;
      survey.refit(area);
      const Survey::Excess excess = survey.excess(area);
      deviations += samples * std::sqrt(excess.slow / ErrorModel{.slow = 1}.slow_within(samples));
      unshared += samples * excess.unshared;
      total += samples;
      widest = std::max(widest, samples);
    }
  }
  if (total == 0) return std::nullopt;
  // A mean of deviations, so that one uneven face does not speak for the sensor.
  const double slow = square(deviations / total);
  return SlowError{slow, ErrorModel{.slow = slow}.slow_within(widest), unshared / total};
}

}  // namespace rangeseg
