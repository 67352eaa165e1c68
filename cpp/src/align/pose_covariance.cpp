#include "align/pose_covariance.hpp"

#include <Eigen/Cholesky>
#include <cmath>
#include <numbers>
#include <vector>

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

MatrixXd correlation_of(const std::vector<Tile>& tiles, const Process& process, double side) {
  const auto count = std::ssize(tiles);
  double mean_weight = 0;
  for (const Tile& tile : tiles) mean_weight += tile.weight / static_cast<double>(count);
  MatrixXd correlation(count, count);
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < i; ++j) {
      const double distance = std::numbers::sqrt3 * (tiles[i].place - tiles[j].place).norm() / (process.range * side);
      correlation(i, j) = correlation(j, i) = process.shared * (1 + distance) * std::exp(-distance);
    }
    correlation(i, i) = process.shared + (1 - process.shared) * std::pow(mean_weight / tiles[i].weight, process.power);
  }
  return correlation;
}

/// The covariance of the sum of rates times residuals, as far as the tiles' means show it.
Matrix<6> scatter_between(const std::vector<Tile>& tiles, double side) {
  const auto count = std::ssize(tiles);
  // Six go to the fit, and the mean of the inverse chi-square takes two.
  const auto freedom = static_cast<double>(count - 6);
  if (freedom <= 2) return Matrix<6>::Zero();
  MatrixXd means(count, 7), sums(count, 6);
  for (int k = 0; k < count; ++k) {
    sums.row(k) = tiles[k].rates;
    means.row(k) << tiles[k].rates.transpose() / tiles[k].weight, tiles[k].residual / tiles[k].weight;
  }
  std::vector<std::pair<double, Matrix<6>>> models;
  double likeliest = -std::numeric_limits<double>::infinity();
  for (const Process& process : processes()) {
    const MatrixXd correlation = correlation_of(tiles, process, side);
    const Eigen::LLT<MatrixXd> whitening(correlation);
    const MatrixXd white = whitening.matrixL().solve(means);
    // The last pivot of this factor is the root of the sum of squares that the fit leaves.
    const Eigen::LLT<MatrixXd> fit(white.transpose() * white);
    if (fit.info() != Eigen::Success) continue;
    const Eigen::VectorXd pivots = fit.matrixLLT().diagonal();
    const double log_likelihood = -whitening.matrixLLT().diagonal().array().log().sum() -
                                  pivots.head(6).array().log().sum() - freedom * std::log(pivots[6]);
    likeliest = std::max(likeliest, log_likelihood);
    models.emplace_back(log_likelihood, square(pivots[6]) / (freedom - 2) * sums.transpose() * correlation * sums);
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
  const MatrixXd inverse = Eigen::LLT<MatrixXd>(stiffness).solve(MatrixXd::Identity(6, 6));
  Matrix<6> covariance = inverse * scatter_between(tiles, tiling.side) * inverse;
  // Not all of a tile is left out, since it may be the only one that fixes some motion.
  constexpr double kLeftOut = 0.9;
  for (const Tile& tile : tiles) {
    const Vector<6> change = Eigen::LLT<MatrixXd>(stiffness - kLeftOut * tile.stiffness).solve(tile.pull);
    covariance += change * change.transpose();
  }
  return covariance;
}

}  // namespace rangeseg::align
