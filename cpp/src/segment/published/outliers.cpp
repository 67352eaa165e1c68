#include "segment/published/outliers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "segment/published/sels.hpp"

namespace rangeseg {
namespace {

/// Pixels from the middle of a window to its edge.
constexpr int kReach = 2;
/// A plane takes three, and fewer than three more say nothing of the rest.
constexpr int kFewestInWindow = 6;
/// The least variance off a plane, over the variance along it: a noise of about 1% of the spacing.
constexpr double kLeastThickness = 1e-4;
/// A depth jump, over the distance between the two rays. A smooth surface needs 76 degrees of incidence for it.
constexpr double kJumpSlope = 4;
constexpr int kWindowCellsPerTask = 256;
constexpr float kUnknown = std::numeric_limits<float>::infinity();

/// One value for each pixel of a cell, and for each of a cell with its rim.
using Square = Eigen::Array<double, kCellSide, kCellSide, Eigen::RowMajor>;
constexpr int kSide = kCellSide + 2 * kReach;
using Surround = Eigen::Array<double, kSide, kSide, Eigen::RowMajor>;

/// The same as variance_off_plane, for each of some scatters. Newton's method climbs to the least eigenvalue from 0.
template <class Values>
Values least_variances(const Grid& grid, const Values& xx, const Values& yy, const Values& zz, const Values& xy,
                       const Values& xz, const Values& yz) {
  // It is slow only where the two least are alike, which is no plane by any limit.
  constexpr int kSteps = 5;
  constexpr double kTiny = std::numeric_limits<double>::min();
  const Values trace = xx + yy + zz;
  const Values minors = xx * yy + xx * zz + yy * zz - xy.square() - xz.square() - yz.square();
  const Values volume = xx * (yy * zz - yz.square()) - xy * (xy * zz - yz * xz) + xz * (xy * yz - yy * xz);
  Values least = Values::Zero();
  for (int step = 0; step < kSteps; ++step) {
    const Values others = minors - least * (trace - least);
    least =
        (least + (volume - least * others) / (others - least * (trace - 2 * least)).max(kTiny)).max(0).min(trace / 3);
  }
  const Values half = (trace - least) / 2;
  const Values middle = half - (half.square() - minors + 2 * least * half).max(0).sqrt();
  return least.max(kLeastThickness * middle).max(std::max(square(grid.quantum) / 12, square(grid.rounding)));
}

/// The points of a cell and of a rim round it, from one of the cell's own.
class Surroundings {
 public:
  Surroundings(const Grid& grid, int cell) : grid_(grid), origin_(grid.point({cell, grid.valid[cell]})) {
    for (const int down : {-1, 0, 1}) {
      for (const int right : {-1, 0, 1}) {
        const int holder = cell + down * grid.lattice().stride() + right;
        const CellPoints points(grid, {holder, grid.valid[holder]});
        // Where the holder's first pixel falls, and the part of it that lies within.
        const int top = kReach + kCellSide * down, left = kReach + kCellSide * right;
        for (int row = std::max(top, 0); row < std::min(top + kCellSide, kSide); ++row) {
          for (int column = std::max(left, 0); column < std::min(left + kCellSide, kSide); ++column) {
            const int pixel = (row - top) * kCellSide + column - left;
            held_(row, column) = points.held[pixel];
            for (int axis = 0; axis < 3; ++axis)
              offsets_[axis](row, column) = points[pixel][axis] - points.held[pixel] * origin_[axis];
          }
        }
      }
    }
  }

  /// c_min of the window round each pixel, over the square of the noise's unit.
  [[nodiscard]] Square roughness() const {
    const Square found = window_sums(held_);
    const Square share = found.max(2).inverse();
    const Square spare = (found - 1).max(1).inverse();
    const std::array sums = {window_sums(offsets_[0]), window_sums(offsets_[1]), window_sums(offsets_[2])};
    const auto scatter = [&](int a, int b) -> Square {
      return (window_sums(offsets_[a] * offsets_[b]) - sums[a] * sums[b] * share) * spare;
    };
    const Square variance = least_variances(grid_, scatter(0, 0), scatter(1, 1), scatter(2, 2), scatter(0, 1),
                                            scatter(0, 2), scatter(1, 2));
    return (found >= kFewestInWindow).select(variance / unit(depth(0, 0)).square(), kUnknown);
  }

  /// The most by which each pixel's step to a neighbour exceeds what is `given`, or else what a slope explains, in the
  /// noise's unit.
  [[nodiscard]] Square jump(const std::optional<double>& given) const {
    const Square own = depth(0, 0);
    Square most = Square::Zero();
    for (const auto& [down, right] : {std::pair(0, -1), std::pair(0, 1), std::pair(-1, 0), std::pair(1, 0)}) {
      const Square other = depth(down, right);
      const Square shrink = grid_.central ? Square(own / other) : Square::Ones();
      Square apart = Square::Zero();
      for (int axis = 0; axis < (grid_.central ? 3 : 2); ++axis)
        apart += (coordinate(axis, down, right) * shrink - coordinate(axis, 0, 0)).square();
      const Square allowed =
          given ? Square::Constant(*given / grid_.placement.scale) : Square(kJumpSlope * apart.sqrt());
      most = most.max(((other - own).abs() - allowed) * beside(held_, down, right));
    }
    return most / unit(own);
  }

 private:
  static Square beside(const Surround& values, int down, int right) {
    return values.block<kCellSide, kCellSide>(kReach + down, kReach + right);
  }
  static Square window_sums(const Surround& values) {
    Eigen::Array<double, kCellSide, kSide, Eigen::RowMajor> columns = values.topRows<kCellSide>();
    for (int k = 1; k <= 2 * kReach; ++k) columns += values.middleRows<kCellSide>(k);
    Square sums = columns.leftCols<kCellSide>();
    for (int k = 1; k <= 2 * kReach; ++k) sums += columns.middleCols<kCellSide>(k);
    return sums;
  }
  [[nodiscard]] Square coordinate(int axis, int down, int right) const {
    return beside(offsets_[axis], down, right) + origin_[axis];
  }
  [[nodiscard]] Square depth(int down, int right) const {
    const auto along = [&](int axis) { return coordinate(axis, down, right); };
    return grid_.z_is_one ? along(2) : Square((along(0).square() + along(1).square() + along(2).square()).sqrt());
  }
  /// Noise is a share of the range where rays leave an origin, or every far surface would be an outlier.
  [[nodiscard]] Square unit(const Square& depths) const { return grid_.central ? depths : Square::Ones(); }

  const Grid& grid_;
  Vector3 origin_;
  /// 0 where there is no return.
  std::array<Surround, 3> offsets_;
  Surround held_;
};

}  // namespace

double variance_off_plane(const Grid& grid, const Matrix<3>& scatter) {
  const auto at = [&](int a, int b) { return Eigen::Array<double, 1, 1>(scatter(a, b)); };
  return least_variances(grid, at(0, 0), at(1, 1), at(2, 2), at(0, 1), at(0, 2), at(1, 2))[0];
}

std::vector<Mask> find_outliers(const Grid& grid, const PublishedMethod& method, int threads) {
  std::vector<Tile> roughness(grid.valid.size()), jumps(grid.valid.size());
  parallel_chunks(threads, grid.lattice().size(), kWindowCellsPerTask, [&](int begin, int end) {
    for (int cell = begin; cell < end; ++cell) {
      if (grid.valid[cell] == 0) continue;
      const Surroundings surroundings(grid, cell);
      const auto store = [](const Square& values, Tile& tile) {
        for (int k = 0; k < kCellPixels; ++k)
          tile.values[k] = values(k) < std::numeric_limits<float>::max() ? static_cast<float>(values(k)) : kUnknown;
      };
      store(surroundings.roughness(), roughness[cell]);
      store(surroundings.jump(method.depth_jump), jumps[cell]);
    }
  });
  const auto each_return = [&](const auto& visit) {
    for (int cell = 0; cell < grid.lattice().size(); ++cell) {
      for (unsigned left = grid.valid[cell]; left != 0; left &= left - 1) visit(cell, std::countr_zero(left));
    }
  };
  std::vector<float> known;
  each_return([&](int cell, int pixel) {
    if (roughness[cell].values[pixel] < kUnknown) known.push_back(roughness[cell].values[pixel]);
  });
  const double limit = known.empty() ? 0 : method.window_ratio * quantile<float>(known, 0.5);
  // The part of a step that noise can explain.
  const double noise = method.depth_jump ? 0 : std::sqrt(2 * limit);
  std::vector<Mask> outliers(grid.valid.size());
  each_return([&](int cell, int pixel) {
    if (roughness[cell].values[pixel] >= limit || jumps[cell].values[pixel] > noise) outliers[cell] |= 1U << pixel;
  });
  return outliers;
}

std::vector<std::uint8_t> outlier_map(const Image& image, const Grid& grid, std::span<const Mask> outliers) {
  std::vector<std::uint8_t> map;
  map.reserve(image.size());
  for (int row = 0; row < image.rows(); ++row) {
    for (int column = 0; column < image.columns(); ++column) {
      const Piece sample = grid.piece_at(row / grid.step, column / grid.step);
      map.push_back(count(outliers[sample.cell] & sample.mask));
    }
  }
  return map;
}

}  // namespace rangeseg
