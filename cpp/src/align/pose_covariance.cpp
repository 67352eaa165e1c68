#include "align/pose_covariance.hpp"

#include <cmath>
#include <numbers>
#include <vector>

#include "base/cholesky.hpp"
#include "base/numbers.hpp"

namespace rangeseg::align {
namespace {

using Eigen::MatrixXd;

constexpr int kMostTiles = 150;

/// Weighted sums over the contacts in one cube that face one way. Residuals and rates are in standard deviations.
struct Tile {
  double weight = 0;
  double residual = 0;
  Vector<6> rates = Vector<6>::Zero();
  Vector3 place = Vector3::Zero();
  /// Its part of the gradient of the fit, and of the derivative of that.
  Vector<6> pull = Vector<6>::Zero();
  Matrix<6> stiffness = Matrix<6>::Zero();
};

/// From 0 to 5: the side of a cube that faces most nearly this way.
int side_of(const Vector3f& normal) {
  int axis = 0;
  normal.cwiseAbs().maxCoeff(&axis);
  return 2 * axis + static_cast<int>(normal[axis] < 0);
}

struct Tiling {
  std::vector<int> tile_of;
  int count = 0;
  float side = 0;
};

Tiling tiling_of(std::span<const Contact> contacts, float side) {
  constexpr float kGrowth = 1.25F;
  for (;; side *= kGrowth) {
    Voxels cubes(side), tiles(1);
    Tiling tiling = {.tile_of = {}, .side = side};
    for (const Contact& contact : contacts) {
      tiling.tile_of.push_back(tiles.add(6 * cubes.add(cubes.key(contact.place)) + side_of(contact.normal)));
      if (tiles.size() > kMostTiles) break;
    }
    tiling.count = tiles.size();
    if (tiling.count <= kMostTiles) return tiling;
  }
}

/// One account of the errors of the tiles' means.
struct Process {
  /// In tile sides, for Matern's kernel of order 3/2.
  double range;
  /// The share of the variance that follows that kernel. The rest is each tile's own.
  double shared;
  /// That falls as this power of its count: 1 for white noise, less if a tile is flawed as a whole.
  double power;
};

std::vector<Process> processes() {
  std::vector<Process> all;
  for (const double power : {0.5, 1.0}) {
    all.push_back({1, 0, power});
    for (const double range : {0.7, 1.5, 3.0})
      for (const double shared : {0.4, 0.8, 0.96}) all.push_back({range, shared, power});
  }
  return all;
}

/// The upper triangle of [C M; M' 0]. C is the correlation of the tiles' means, and M their rates and residuals.
MatrixXd bordered_correlation(const std::vector<Tile>& tiles, const Process& process, double side) {
  const auto count = std::ssize(tiles);
  double mean_weight = 0;
  for (const Tile& tile : tiles) mean_weight += tile.weight / static_cast<double>(count);
  MatrixXd upper = MatrixXd::Zero(count + 7, count + 7);
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < i; ++j) {
      const double distance = std::numbers::sqrt3 * (tiles[i].place - tiles[j].place).norm() / (process.range * side);
      upper(j, i) = process.shared * (1 + distance) * std::exp(-distance);
    }
    upper(i, i) = process.shared + (1 - process.shared) * std::pow(mean_weight / tiles[i].weight, process.power);
    for (int j = 0; j < 7; ++j) upper(i, count + j) = (j < 6 ? tiles[i].rates[j] : tiles[i].residual) / tiles[i].weight;
  }
  return upper;
}

/// The D of U' D U, from the upper triangle of a symmetric matrix. Eigen's is slow to compile.
std::vector<double> pivots_of(MatrixXd upper) {
  std::vector<double> pivots(upper.cols());
  for (int j = 0; j < upper.cols(); ++j) {
    for (int i = 1; i < j; ++i) upper(i, j) -= upper.col(i).head(i).dot(upper.col(j).head(i));
    pivots[j] = upper(j, j);
    for (int i = 0; i < j; ++i) {
      pivots[j] -= square(upper(i, j)) / pivots[i];
      upper(i, j) /= pivots[i];
    }
  }
  return pivots;
}

/// The covariance of the sum of rates times residuals, as far as the tiles' means show it.
Matrix<6> scatter_between(const std::vector<Tile>& tiles, double side) {
  const auto count = std::ssize(tiles);
  // Six go to the fit, and the mean of the inverse chi-square takes two.
  const auto freedom = static_cast<double>(count - 6);
  if (freedom <= 2) return Matrix<6>::Zero();
  std::vector<std::pair<double, Matrix<6>>> models;
  double likeliest = -kInfinity;
  for (const Process& process : processes()) {
    const MatrixXd correlation = bordered_correlation(tiles, process, side);
    // After those of C come those of -M' M / C. The last is minus the sum of squares that the fit leaves.
    const std::vector<double> pivots = pivots_of(correlation);
    double log_likelihood = -freedom * std::log(-pivots.back()) / 2;
    for (int k = 0; k < count + 6; ++k) log_likelihood -= std::log(k < count ? pivots[k] : -pivots[k]) / 2;
    if (!std::isfinite(log_likelihood)) continue;
    likeliest = std::max(likeliest, log_likelihood);
    Matrix<6> half = Matrix<6>::Zero();
    for (int i = 0; i < count; ++i) {
      Vector<6> shared = correlation(i, i) / 2 * tiles[i].rates;
      for (int j = 0; j < i; ++j) shared += correlation(j, i) * tiles[j].rates;
      half += shared * tiles[i].rates.transpose();
    }
    models.emplace_back(log_likelihood, -pivots.back() / (freedom - 2) * (half + half.transpose()));
  }
  Matrix<6> scatter = Matrix<6>::Zero();
  double total = 0;
  for (const auto& [log_likelihood, its_scatter] : models) {
    scatter += std::exp(log_likelihood - likeliest) * its_scatter;
    total += std::exp(log_likelihood - likeliest);
  }
  return total > 0 ? scatter / total : scatter;
}

}  // namespace

Matrix<6> pose_covariance(std::span<const Contact> contacts, float spread, float spacing) {
  const Tiling tiling = tiling_of(contacts, spacing);
  std::vector<Tile> tiles(tiling.count);
  for (std::size_t k = 0; k < contacts.size(); ++k) {
    const Contact& contact = contacts[k];
    const double deviation = std::sqrt(contact.variance()), residual = contact.residual() / deviation;
    const double excess = square(residual) / (square(kRobustDeviations) * spread), weight = 1 / square(1 + excess);
    const Vector<6> row = rates(contact.place, contact.mean_normal()) / deviation;
    Tile& tile = tiles[tiling.tile_of[k]];
    tile.weight += weight;
    tile.residual += weight * residual;
    tile.rates += weight * row;
    tile.place += weight * contact.place.cast<double>();
    tile.pull += weight * residual * row;
    // The derivative of weight times residual: a robust fit is less stiff than its weights say.
    tile.stiffness += weight * std::max(0.0, 1 - 3 * excess) / (1 + excess) * row * row.transpose();
  }
  Matrix<6> stiffness = Matrix<6>::Zero();
  for (Tile& tile : tiles) {
    tile.place /= tile.weight;
    stiffness += tile.stiffness;
  }
  const Matrix<6> inverse = Cholesky<6>(stiffness).inverse();
  Matrix<6> covariance = inverse * scatter_between(tiles, tiling.side) * inverse;
  // Not all of a tile is left out, since it may be the only one that fixes some motion.
  constexpr double kLeftOut = 0.9;
  for (const Tile& tile : tiles) {
    const Vector<6> change = Cholesky<6>(stiffness - kLeftOut * tile.stiffness).solve(tile.pull);
    covariance += change * change.transpose();
  }
  return covariance;
}

}  // namespace rangeseg::align
