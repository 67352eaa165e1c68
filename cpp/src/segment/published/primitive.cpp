#include "segment/published/primitive.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/cholesky.hpp"
#include "base/numbers.hpp"
#include "fit/normal_equations.hpp"
#include "fit/optimal_distance.hpp"
#include "rangeseg/interrupt.hpp"

namespace rangeseg {
namespace {

/// T_plane over the local noise. Planar points score 1 in white noise, and more where neighbours err together.
constexpr double kPlanarRatio = 3;
/// Gradient weights vary little over a face, so they settle in this many rounds.
constexpr int kReweightings = 2;
/// The least gradient that sets a weight, where that at the origin is 1. A point at an apex would outweigh all others.
constexpr double kLeastGradient = 0.1;
/// No working coordinate is more exact than a float.
constexpr double kLeastNoise = square<double>(std::numeric_limits<float>::epsilon());
constexpr int kTermZ = 8;

/// Where theta stands among the ten coefficients.
constexpr std::array<int, kMaxFreedom> kTheta = {6, 7, 9, 0, 1, 2, 3, 4, 5};

/// By the power method, from the column with the largest variance.
double spectral_norm(const StepMatrix& covariance, int size) {
  constexpr int kMostRounds = 30;
  constexpr double kSettled = 1e-7;
  double norm = 0;
  if (size == 2) {
    const double half_difference = (covariance(0, 0) - covariance(1, 1)) / 2;
    norm = covariance(1, 1) + half_difference + std::sqrt(square(half_difference) + square(covariance(0, 1)));
  } else {
    Eigen::Index largest = 0;
    covariance.diagonal().maxCoeff(&largest);
    Step image = covariance.col(largest);
    for (int round = 0; round < kMostRounds && image.norm() > (1 + kSettled) * norm; ++round) {
      norm = image.norm();
      image = covariance.lazyProduct(image / norm).eval();
    }
  }
  return norm > 0 ? norm : kInfinity;
}

/// At the member that is nearest to their middle, with x along their greatest spread and z along their least.
Placement frame_of(const Grid& grid, std::span<const CellResidual> members) {
  Vector3 middle = Vector3::Zero();
  for (const CellResidual& member : members) middle += grid.point(member) / static_cast<double>(members.size());
  const auto remoteness = [&](const CellResidual& member) { return (grid.point(member) - middle).squaredNorm(); };
  const Vector3 origin = grid.point(*std::ranges::min_element(members, {}, remoteness));
  Matrix<3> scatter = Matrix<3>::Zero();
  for (const CellResidual& member : members) scatter += scatter_about(CellPoints(grid, member), middle);
  Matrix<3> axes = quick_principal_axes(scatter).second.rowwise().reverse();
  axes.col(1) = axes.col(2).cross(axes.col(0));
  return {origin, axes};
}

}  // namespace

Primitive::Primitive(const Grid& grid, std::span<const CellResidual> members)
    : grid_(&grid), frame_(frame_of(grid, members)), points_(pixels_of(members)) {
  add(members, fitter_.moments());
}

std::optional<Primitive> Primitive::fit(const Grid& grid, const PublishedMethod& method,
                                        std::span<const CellResidual> members, double noise) {
  const Primitive start(grid, members);
  const double limit = method.planarity ? *method.planarity / square(grid.placement.scale) : kPlanarRatio * noise;
  return start.settled(start.is_thinner_than(limit) ? Kind::plane : Kind::quadric, members);
}

std::optional<Primitive> Primitive::fit(const Grid& grid, Kind kind, std::span<const CellResidual> members) {
  return Primitive(grid, members).settled(kind, members);
}

std::optional<Primitive> Primitive::settled(Kind kind, std::span<const CellResidual> members) const {
  Primitive primitive = *this;
  primitive.local_.kind = kind;
  // A plane's gradient is the same everywhere.
  for (int k = 0; kind == Kind::quadric && k < kReweightings; ++k) {
    if (!primitive.solve()) return std::nullopt;
    primitive.reweigh(members);
  }
  return primitive.solve() && primitive.estimate_covariance() ? std::optional(primitive) : std::nullopt;
}

std::optional<Primitive> Primitive::merged(const Piece& sel) const {
  Primitive next = *this;
  add(std::array{CellResidual{sel}}, next.fitter_.moments());
  next.points_ += count(sel.mask);
  return next.solve() && next.estimate_covariance() ? std::optional(next) : std::nullopt;
}

std::optional<Primitive> Primitive::reweighted(std::span<const CellResidual> members) const {
  Primitive next = *this;
  next.reweigh(members);
  return next.solve() && next.estimate_covariance() ? std::optional(next) : std::nullopt;
}

void Primitive::reweigh(std::span<const CellResidual> members) {
  InterruptScope::check();
  fitter_.moments() = {};
  add(members, fitter_.moments());
}

void Primitive::add(std::span<const CellResidual> members, Moments& moments) const {
  constexpr int kAtATime = 9;  // A seed patch.
  Eigen::Array<double, kCellPixels, kAtATime> x, y, z, weight;
  const Matrix<3>& turn = frame_.rotation;
  // The gradient is slope + bend * point.
  const Matrix<3> bend = 2 * local_.form / scale_;
  const Vector3 slope = local_.gradient(Vector3::Zero()) / scale_;
  // Once it is settled as a plane, only the moments of a plane matter.
  const bool is_flat = local_.kind == Kind::plane && noise_ > 0;
  int k = 0;
  for (const CellResidual& member : members) {
    CellPoints p(*grid_, member);
    p.x -= frame_.origin.x();
    p.y -= frame_.origin.y();
    p.z -= frame_.origin.z();
    const auto along = [&](int axis) { return turn(0, axis) * p.x + turn(1, axis) * p.y + turn(2, axis) * p.z; };
    x.col(k) = along(0);
    y.col(k) = along(1);
    z.col(k) = along(2);
    const auto rate = [&](int axis) {
      return slope[axis] + bend(axis, 0) * x.col(k) + bend(axis, 1) * y.col(k) + bend(axis, 2) * z.col(k);
    };
    if (local_.kind == Kind::plane) {
      weight.col(k) = p.held * (1 / std::max(square(kLeastGradient), slope.squaredNorm()));
    } else {
      weight.col(k) = p.held / (rate(0).square() + rate(1).square() + rate(2).square()).max(square(kLeastGradient));
    }
    if (++k < kAtATime && &member != &members.back()) continue;
    const auto size = static_cast<std::size_t>(std::exchange(k, 0)) * kCellPixels;
    moments.add(PointColumns<double>{x.data(), y.data(), z.data(), weight.data(), size}, is_flat);
  }
}

bool Primitive::is_thinner_than(double limit) const {
  // The seventh largest of ten is the fourth smallest.
  constexpr int kNullOfPlane = 4;
  // About their mean and in units of their spread, planar points give the variance of their noise.
  const Moments centred = fitter_.moments().moved(-fitter_.moments().mean());
  const double area = centred.scatter()(0, 0);
  const Terms scales = terms_of(Vector3::Constant(1 / std::sqrt(area)));
  Matrix<kTerms> moments = scales.asDiagonal() * centred.matrix() * scales.asDiagonal();
  moments.diagonal().array() -= limit * points_ / area;
  return Cholesky<kTerms>(moments).negatives() >= kNullOfPlane;
}

bool Primitive::solve() {
  const int spare = points_ - freedom(local_.kind);
  const std::optional<Model> model = spare > 0 ? fitter_.fit(local_.kind) : std::nullopt;
  if (!model) return false;
  local_ = *model;
  const Terms coefficients = local_.coefficients(Vector3::Zero());
  scale_ = coefficients[kTermZ];
  theta_ = coefficients(kTheta) / scale_;
  noise_ = std::max(fitter_.misfit(local_) * points_ / spare, kLeastNoise);
  return theta_.allFinite();
}

bool Primitive::estimate_covariance() {
  const std::optional<StepMatrix> psi = covariance(fitter_.moments());
  if (psi) covariance_ = *psi;
  return psi && psi->allFinite();
}

std::optional<StepMatrix> Primitive::covariance(const Moments& moments) const {
  // Eq. 2 and 6.
  std::optional<StepMatrix> psi = invert(moments.matrix()(kTheta, kTheta), freedom(local_.kind));
  if (psi) *psi *= noise_;
  return psi;
}

std::optional<double> Primitive::distance(const Primitive& other) const {
  return optimal_distance(theta_ - other.theta_, covariance_ + other.covariance_, compared());
}

double Primitive::uncertainty() const { return spectral_norm(covariance_, compared()); }

double Primitive::uncertainty_with(const Piece& sel) const {
  Moments moments = fitter_.moments();
  add(std::array{CellResidual{sel}}, moments);
  return spectral_norm(covariance(moments).value_or(covariance_), compared());
}

Model Primitive::model() const {
  const Matrix<3>& turn = frame_.rotation;
  return {local_.kind, frame_.apply(local_.point), turn * local_.frame, turn * local_.form * turn.transpose()};
}

}  // namespace rangeseg
