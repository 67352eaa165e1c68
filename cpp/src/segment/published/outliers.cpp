#include "segment/published/outliers.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <limits>

#include "base/statistics.hpp"
#include "base/threads.hpp"

namespace rangeseg {
namespace {

/// Pixels from the middle of a window to its edge.
constexpr int kReach = 2;
/// A plane takes three, and fewer than three more say nothing of the rest.
constexpr int kFewestPoints = 6;
/// The least variance off a plane, over the variance along it: a noise of about 1% of the spacing.
constexpr double kLeastThickness = 1e-4;
/// A depth jump, over the distance between the two rays. A smooth surface needs 76 degrees of incidence for it.
constexpr double kJumpSlope = 4;
constexpr int kCellsPerTask = 256;
constexpr float kUnknown = std::numeric_limits<float>::infinity();

/// The points of a cell and of a rim round it, NaN where there is none.
class Surroundings {
 public:
  Surroundings(const Grid& grid, int cell) : grid_(grid) {
    for (int k = 0; k < kSide * kSide; ++k) {
      // Counted from the corner of the cell above and to the left.
      const int row = k / kSide + kCellSide - kReach;
      const int column = k % kSide + kCellSide - kReach;
      const int holder = cell + (row / kCellSide - 1) * grid.lattice().stride() + column / kCellSide - 1;
      const int pixel = row % kCellSide * kCellSide + column % kCellSide;
      const bool present = (grid.valid[holder] >> pixel & 1U) != 0;
      points_[k] = present ? grid.point(holder, pixel) : Vector3::Constant(std::nan(""));
    }
  }

  /// c_min of the window round a pixel, over the square of the noise's unit.
  [[nodiscard]] float roughness(int pixel) const {
    const Vector3& middle = at(pixel, 0, 0);
    Vector3 sum = Vector3::Zero();
    Matrix<3> squares = Matrix<3>::Zero();
    int found = 0;
    for (int down = -kReach; down <= kReach; ++down) {
      for (int right = -kReach; right <= kReach; ++right) {
        const Vector3 offset = at(pixel, down, right) - middle;
        if (std::isnan(offset.x())) continue;
        sum += offset;
        squares += offset * offset.transpose();
        ++found;
      }
    }
    if (found < kFewestPoints) return kUnknown;
    const Matrix<3> scatter = (squares - sum * sum.transpose() / found) / (found - 1);
    const double variance = variance_off_plane(grid_, scatter) / square(unit(middle));
    return variance < std::numeric_limits<float>::max() ? static_cast<float>(variance) : kUnknown;
  }

  /// `noise` is the part of a step that noise can explain, in its unit.
  [[nodiscard]] bool is_at_jump(int pixel, const std::optional<double>& given, double noise) const {
    const Vector3& middle = at(pixel, 0, 0);
    const auto jumps_to = [&](const Vector3& other) {
      const double step = std::abs(depth(other) - depth(middle));
      if (given) return step * grid_.placement.scale > *given;
      const double apart =
          grid_.central ? (other * (depth(middle) / depth(other)) - middle).norm() : (other - middle).head<2>().norm();
      return step > kJumpSlope * apart + noise * unit(middle);
    };
    return jumps_to(at(pixel, 0, -1)) || jumps_to(at(pixel, 0, 1)) || jumps_to(at(pixel, -1, 0)) ||
           jumps_to(at(pixel, 1, 0));
  }

 private:
  static constexpr int kSide = kCellSide + 2 * kReach;

  [[nodiscard]] const Vector3& at(int pixel, int down, int right) const {
    return points_[(pixel / kCellSide + kReach + down) * kSide + pixel % kCellSide + kReach + right];
  }
  [[nodiscard]] double depth(const Vector3& point) const { return grid_.z_is_one ? point.z() : point.norm(); }
  /// Noise is a share of the range where rays leave an origin, or every far surface would be an outlier.
  [[nodiscard]] double unit(const Vector3& point) const { return grid_.central ? depth(point) : 1; }

  const Grid& grid_;
  std::array<Vector3, static_cast<std::size_t>(kSide) * kSide> points_;
};

/// Calls visit(surroundings, cell, pixel) for each pixel with a return.
template <class Visit>
void each_window(const Grid& grid, int threads, const Visit& visit) {
  parallel_chunks(threads, grid.lattice().size(), kCellsPerTask, [&](int begin, int end) {
    for (int cell = begin; cell < end; ++cell) {
      if (grid.valid[cell] == 0) continue;
      const Surroundings surroundings(grid, cell);
      for (int pixel = 0; pixel < kCellPixels; ++pixel) {
        if ((grid.valid[cell] >> pixel & 1U) != 0) visit(surroundings, cell, pixel);
      }
    }
  });
}

}  // namespace

double variance_off_plane(const Grid& grid, const Matrix<3>& scatter) {
  Eigen::SelfAdjointEigenSolver<Matrix<3>> axes;
  const Vector3 variances = axes.computeDirect(scatter, Eigen::EigenvaluesOnly).eigenvalues();
  return std::max({kLeastThickness * variances[1], square(grid.quantum) / 12, square(grid.rounding), variances[0]});
}

std::vector<Mask> find_outliers(const Grid& grid, const PublishedMethod& method, int threads) {
  std::vector<float> roughness(grid.valid.size() * kCellPixels, kUnknown);
  const auto index = [](int cell, int pixel) { return static_cast<std::size_t>(cell) * kCellPixels + pixel; };
  each_window(grid, threads, [&](const Surroundings& surroundings, int cell, int pixel) {
    roughness[index(cell, pixel)] = surroundings.roughness(pixel);
  });
  std::vector<float> known = roughness;
  std::erase(known, kUnknown);
  const double limit = known.empty() ? 0 : method.window_ratio * quantile<float>(known, 0.5);

  std::vector<Mask> outliers(grid.valid.size());
  const double noise_of_step = std::sqrt(2 * limit);
  each_window(grid, threads, [&](const Surroundings& surroundings, int cell, int pixel) {
    if (roughness[index(cell, pixel)] >= limit || surroundings.is_at_jump(pixel, method.depth_jump, noise_of_step)) {
      outliers[cell] |= 1U << pixel;
    }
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
